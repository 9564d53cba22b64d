#!/usr/bin/env python
from trainer.cli import main

if __name__ == "__main__":
    main()
