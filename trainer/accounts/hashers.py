"""Password hashing that a whole class can log in through at once."""

from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

# The C library keeps a hash's memory for the thread that used it, so only one thread hashes.
_HASHING = ThreadPoolExecutor(max_workers=1)


class ClassroomArgon2Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB. With Django's 100 MiB, thirty logins at once stall a small server."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _HASHING.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _HASHING.submit(super().verify, password, encoded).result()
