"""Pictures travel inside the page, so that the desk serves no file of the user's."""

import base64


def png_address(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
