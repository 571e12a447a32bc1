"""QR codes, for pages and cards."""


def qr_image(link: str, scale: int = 4) -> str:
    """As the address of an image."""
    import segno

    return str(segno.make(link, error="m", micro=False).svg_data_uri(scale=scale, border=4, light="#fff"))
