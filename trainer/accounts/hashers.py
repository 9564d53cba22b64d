"""Password hashing that a whole class can log in through at once."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class ClassroomArgon2Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB. With Django's 100 MiB, thirty logins at once stall a small server."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
