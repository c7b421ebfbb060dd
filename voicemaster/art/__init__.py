"""What the phone page and the kit share: pictures, stencil lettering and printed words."""
