"""Encrypting what we store for a client, with a secret that only the client keeps."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac


def encrypt(content: bytes, secret: str) -> str:
    """The secret must be too random to guess."""
    return _cipher(secret).encrypt(content).decode()


def decrypt(encrypted: str, secret: str) -> bytes:
    return _cipher(secret).decrypt(encrypted)


def _cipher(secret: str) -> Fernet:
    key = salted_hmac("emperor.sealing", "", secret, algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
