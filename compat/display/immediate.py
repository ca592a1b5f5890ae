"""The few OpenGL calls that users' own geoms make, drawn on the current canvas.

gym's rendering module had them by ``from pyglet.gl import *``.
"""

from __future__ import annotations

import math
from typing import Any

from ..errors import CompatValueError
from .canvas import current_canvas

GL_POINTS, GL_LINES, GL_LINE_LOOP, GL_LINE_STRIP, GL_TRIANGLES = range(5)
GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_QUADS, GL_QUAD_STRIP, GL_POLYGON = range(5, 10)


def glBegin(mode: int) -> None:
    """Start a list of vertices, which ``mode`` says how to join."""
    if mode not in range(GL_POLYGON + 1):
        raise CompatValueError(f"glBegin has no mode {mode!r}. Give one such as GL_POLYGON.")
    current_canvas().pending = mode, []


def glVertex2f(x: float, y: float) -> None:
    """Add a vertex."""
    _pending()[1].append((x, y))


def glVertex3f(x: float, y: float, z: float) -> None:
    """Add a vertex; its depth is ignored."""
    glVertex2f(x, y)


def glEnd() -> None:
    """Draw the vertices since ``glBegin``."""
    _flush()
    current_canvas().pending = None


def glColor4f(r: float, g: float, b: float, alpha: float) -> None:
    """Set the colour. Shapes that are complete keep the one before; there are no gradients."""
    canvas = current_canvas()
    if canvas.pending and canvas.pending[0] in (GL_POINTS, GL_LINES, GL_TRIANGLES, GL_QUADS):
        _flush()
    canvas.color = r, g, b, alpha


def glColor3f(r: float, g: float, b: float) -> None:
    """Set an opaque colour."""
    glColor4f(r, g, b, 1)


def glClearColor(r: float, g: float, b: float, alpha: float) -> None:
    """Set the colour that ``window.clear()`` fills with."""
    current_canvas().background = r, g, b, alpha


def glLineWidth(width: float) -> None:
    """Set the width of lines, in pixels."""
    current_canvas().line_width = width


def glPushMatrix() -> None:
    """Remember the transform."""
    current_canvas().push()


def glPopMatrix() -> None:
    """Go back to the transform remembered last."""
    current_canvas().pop()


def glTranslatef(x: float, y: float, z: float) -> None:
    """Move what is drawn next."""
    current_canvas().transform(translation=(x, y))


def glScalef(x: float, y: float, z: float) -> None:
    """Stretch what is drawn next."""
    current_canvas().transform(scale=(x, y))


def glRotatef(angle: float, x: float, y: float, z: float) -> None:
    """Turn what is drawn next by ``angle`` degrees about the z axis."""
    if x or y:
        raise CompatValueError(
            f"glRotatef was given the axis {(x, y, z)}, and the Viewer is flat. Give (0, 0, 1)."
        )
    current_canvas().transform(angle=math.radians(angle if z > 0 else -angle))


def _pending() -> tuple[int, list[Any]]:
    pending = current_canvas().pending
    if pending is None:
        raise CompatValueError("No shape has been begun. Call glBegin() first.")
    return pending


def _flush() -> None:
    """Draw and drop the vertices that make whole shapes."""
    canvas, (mode, vertices) = current_canvas(), _pending()
    size = {GL_LINES: 2, GL_TRIANGLES: 3, GL_QUADS: 4}.get(mode)
    if size is not None:
        while len(vertices) >= size:
            (canvas.lines if mode == GL_LINES else canvas.polygon)(vertices[:size])
            del vertices[:size]
        return
    if mode == GL_POINTS:
        canvas.points(vertices)
    elif mode in (GL_LINE_LOOP, GL_LINE_STRIP):
        canvas.lines(vertices, closed=mode == GL_LINE_LOOP)
    elif mode in (GL_TRIANGLE_STRIP, GL_QUAD_STRIP):
        for first in range(len(vertices) - 2):
            canvas.polygon(vertices[first : first + 3])
    else:
        canvas.polygon(vertices)
    vertices.clear()
