"""Plays a ttt server's bot over TLS, as a guest who types lines.

Usage: python3 tls_guest.py HOST PORT KEY
"""

import base64
import hashlib
import socket
import ssl
import sys


def first_element(der: bytes) -> tuple[bytes, bytes, bytes]:
    """Splits DER into its first element's header, that element's contents, and the rest."""
    start, length = 2, der[1]
    if length > 127:
        start += length - 128
        length = int.from_bytes(der[2:start], "big")
    return der[:start], der[start : start + length], der[start + length :]


def fingerprint(certificate: bytes) -> str:
    """The standard library takes no key out of a certificate, where it is the seventh field."""
    fields = first_element(first_element(certificate)[1])[1]
    if not fields.startswith(b"\xa0"):
        sys.exit("The certificate lacks its first field.")
    for _ in range(6):
        fields = first_element(fields)[2]
    header, key, _ = first_element(fields)
    return base64.b32encode(hashlib.sha256(header + key).digest()[:16]).decode().strip("=").lower()


def connect(host: str, port: int, key: str) -> ssl.SSLSocket:
    plain = socket.create_connection((host, port))
    plain.makefile("rb", buffering=0).readline()  # the greeting, which comes again inside TLS
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE  # no authority has signed it; the key is checked instead
    secure = context.wrap_socket(plain)
    if fingerprint(secure.getpeercert(binary_form=True) or b"") != key:
        sys.exit("That is not the server's key.")
    return secure


def main() -> None:
    host, port, key = sys.argv[1:]
    server = connect(host, int(port), key)
    server.sendall(b"bot best\n")
    cells = iter("123456789")
    for line in server.makefile(encoding="utf-8"):
        print(line, end="")
        if line.startswith("Your turn"):
            server.sendall(f"{next(cells)}\n".encode())
        elif line.startswith(("X wins", "O wins", "Draw")):
            return


if __name__ == "__main__":
    main()
