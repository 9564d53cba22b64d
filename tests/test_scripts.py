import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_run_script_finds_an_environment_laid_out_as_on_windows(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "requirements.txt").touch()
    python = tmp_path / ".venv" / "Scripts" / "python"
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\necho "stand-in $*"\n')
    python.chmod(0o755)
    result = subprocess.run(
        [tmp_path / "scripts" / "run", "--help"], capture_output=True, text=True, timeout=60
    )
    assert result.stdout.endswith(f"stand-in {tmp_path}/manage.py serve --help\n")
