from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's recommended cost. Django's takes 100 MB and eight threads for each password."""

    memory_cost, time_cost, parallelism = 19 * 1024, 2, 1
