"""Pixel positions follow OpenGL's rules, as real gym 0.21 shows them on Mesa."""

import math
import threading

import numpy as np
import pytest
from systems import can_lack_a_display

import compat
from compat.display import rendering

pygame = pytest.importorskip("pygame")

WHITE, BLACK, RED, BLUE = [255] * 3, [0] * 3, [255, 0, 0], [0, 0, 255]


@pytest.fixture
def viewer():
    viewer = rendering.Viewer(40, 30)
    yield viewer
    viewer.close()


def upright(viewer):
    """Give a frame indexed by x, then y."""
    return viewer.render(return_rgb_array=True)[::-1].swapaxes(0, 1)


def inked(viewer):
    return {(x, y) for x, y in np.argwhere((upright(viewer) != 255).any(axis=2)).tolist()}


def block(xs, ys):
    return {(x, y) for x in xs for y in ys}


def box(left, bottom, right, top):
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def on_screen():
    return pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)


def test_geoms_stay_and_move_and_drawn_shapes_last_one_frame(viewer):
    viewer.set_bounds(-2, 2, 0, 3)
    ball, place = rendering.make_circle(0.5), rendering.Transform(translation=(-1, 1))
    ball.set_color(1, 0, 0)
    ball.add_attr(place)
    viewer.add_geom(ball)
    viewer.draw_polygon(box(1, 0, 2, 1), color=(0, 0, 1))
    first = viewer.render(return_rgb_array=True)
    place.set_translation(np.array([1.0]), 2)
    second = viewer.render(return_rgb_array=True)
    assert (first.shape, first.dtype) == ((30, 40, 3), np.uint8)
    assert first[[20, 25, 10], [10, 35, 30]].tolist() == [RED, BLUE, WHITE]
    assert second[[20, 25, 10], [10, 35, 30]].tolist() == [WHITE, WHITE, RED]
    assert (viewer.get_array() == second).all()


def test_a_polygon_covers_the_pixels_whose_centres_it_holds(viewer):
    viewer.draw_polygon(box(2, 3, 5, 7))
    assert inked(viewer) == block(range(2, 5), range(3, 7))
    viewer.draw_polygon([(0, 0), (4.2, 0), (0, 4.2)])
    assert inked(viewer) == {(x, y) for x, y in block(range(4), range(4)) if x + y <= 3}


def test_transforms_scale_then_turn_then_move_and_nest(viewer):
    bar = viewer.draw_polygon(box(0, 0, 2, 1))
    bar.add_attr(rendering.Transform((5, 0), math.pi / 2, (3, 1)))
    bar.add_attr(rendering.Transform(translation=(1, 2), scale=(2, 1)))
    assert inked(viewer) == block([9, 10], range(2, 8))


def test_translucent_colours_blend(viewer):
    viewer.draw_polygon(box(0, 0, 10, 10), color=(1, 0, 0))
    viewer.draw_polygon(box(5, 0, 20, 10))._color.vec4 = (0, 0, 1, 0.4)
    viewer.draw_circle(3, color=(0, 0, 1, 0.4)).add_attr(rendering.Transform((30, 5)))
    assert upright(viewer)[[7, 15, 30], 5].tolist() == [[153, 0, 102], *[[153, 153, 255]] * 2]


def test_colours_beyond_one_are_clipped(viewer):
    viewer.draw_polygon(box(0, 0, 5, 5), color=(255, -1, 0))
    assert upright(viewer)[1, 1].tolist() == RED


def test_lines_and_points(viewer):
    viewer.draw_line((2, 10), (8, 10))
    assert inked(viewer) == block(range(2, 8), [9])
    viewer.draw_polyline([(10, 2), (10, 6)], linewidth=4)
    assert inked(viewer) == block(range(8, 12), range(2, 6))
    viewer.draw_line((0, 5.5), (32, 5.5)).add_attr(rendering.LineStyle(0x000F))
    assert inked(viewer) == block([0, 1, 2, 3, 16, 17, 18, 19], [5])
    dot = rendering.Point()
    dot.add_attr(rendering.Transform((7.5, 3.5)))
    viewer.add_onetime(dot)
    assert inked(viewer) == {(7, 3)}


def test_an_outline_is_closed_and_hollow(viewer):
    viewer.draw_polygon(box(2.5, 2.5, 9.5, 9.5), filled=False)
    pixels = inked(viewer)
    assert {(5, 2), (9, 5), (5, 9), (2, 5)} < pixels
    assert (5, 5) not in pixels


def test_a_capsule_takes_one_colour(viewer):
    capsule = rendering.make_capsule(20, 10)
    capsule.set_color(0, 0, 1)
    capsule.add_attr(rendering.Transform((10, 15)))
    viewer.add_geom(capsule)
    assert upright(viewer)[[4, 6, 20, 33, 35], 15].tolist() == [WHITE, BLUE, BLUE, BLUE, WHITE]


@pytest.mark.parametrize(
    "vertices",
    [[], [(1, 1)], [(1, 1)] * 3, box(50, 50, 60, 60), box(-9, -9, -2, -2), box(0, 0, np.nan, 5)],
)
def test_shapes_with_nothing_to_show(viewer, vertices):
    viewer.draw_polygon(vertices)
    viewer.draw_polyline(vertices)
    assert not inked(viewer)


def test_shapes_far_larger_than_the_window(viewer):
    viewer.draw_line((-1e12, 3.5), (1e12, 3.5))
    viewer.draw_polygon([(-1e9, 20), (1e9, 20), (0, 1e9)])
    assert inked(viewer) == block(range(40), [3, *range(20, 30)])


def test_an_image_is_upright_stretched_and_see_through(viewer, tmp_path):
    surface = pygame.Surface((2, 2), pygame.SRCALPHA)
    surface.set_at((0, 0), (255, 0, 0, 255))
    surface.set_at((1, 1), (0, 0, 255, 255))
    pygame.image.save(surface, str(tmp_path / "flag.png"))
    image, place = rendering.Image(tmp_path / "flag.png", 20, 10), rendering.Transform((20, 15))
    image.add_attr(place)
    viewer.add_geom(image)
    corners = [10, 29, 10, 29, 30], [19, 19, 10, 10, 10]
    assert upright(viewer)[corners].tolist() == [RED, WHITE, WHITE, BLUE, WHITE]
    place.set_scale(-1, 1)
    assert upright(viewer)[corners].tolist() == [WHITE, RED, BLUE, WHITE, WHITE]
    place.set_scale(0, 0)
    assert not inked(viewer)


def test_a_geom_of_ones_own(viewer):
    r = rendering

    class Tiles(r.Geom):
        def render1(self):
            r.glPushMatrix()
            r.glTranslatef(10, 0, 0)
            r.glRotatef(90, 0, 0, 1)
            r.glBegin(r.GL_QUADS)
            for color, left in (((1, 0, 0), 0), ((0, 0, 1), 5)):
                r.glColor3f(*color)
                for x, y in box(left, 0, left + 5, 5):
                    r.glVertex3f(x, y, 0)
            r.glEnd()
            r.glPopMatrix()
            r.FilledPolygon(box(20, 0, 25, 5)).render()

    viewer.add_geom(Tiles())
    assert upright(viewer)[[7, 7, 22, 12], [2, 7, 2, 2]].tolist() == [RED, BLUE, BLACK, WHITE]


def test_drawing_by_hand_in_one_of_two_windows(viewer):
    other = rendering.Viewer(40, 30)
    viewer.window.switch_to()
    rendering.glClearColor(0, 0, 1, 1)
    viewer.window.clear()
    rendering.FilledPolygon(box(0, 0, 5, 5)).render()
    assert viewer.get_array()[[29, 0], 0].tolist() == [BLACK, BLUE]
    assert (other.get_array() == 255).all()


def test_threads_draw_apart(viewer):
    class Interruption(rendering.Geom):
        def render1(self):
            thread = threading.Thread(target=lambda: rendering.Viewer(5, 5).render(True))
            thread.start()
            thread.join()

    viewer.add_geom(Interruption())
    viewer.draw_polygon(box(0, 0, 1, 1))
    assert inked(viewer) == {(0, 0)}


def test_the_window_shows_frames_until_the_user_shuts_it(viewer):
    viewer.window.set_caption("Mine")
    viewer.draw_circle(9)
    assert viewer.render() is True
    assert (on_screen() == viewer.get_array()).all()
    assert pygame.display.get_caption()[0] == "Mine"
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    assert [viewer.render(), viewer.render(), viewer.isopen] == [False] * 3
    assert viewer.render(return_rgb_array=True).shape == (30, 40, 3)


def test_arrays_and_hidden_windows_open_nothing(viewer):
    pygame.display.quit()
    viewer.render(return_rgb_array=True)
    viewer.window.set_visible(False)
    assert viewer.render() is True
    assert not pygame.display.get_init()


def test_keys_arrive_with_pyglets_numbers(viewer):
    seen = []
    viewer.window.on_key_press = lambda *key: seen.append(("down", *key))
    viewer.window.push_handlers(on_key_release=lambda *key: seen.append(("up", *key)))
    viewer.render()
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_LEFT, mod=0))
    pygame.event.post(pygame.event.Event(pygame.KEYUP, key=pygame.K_a, mod=pygame.KMOD_LCTRL))
    viewer.render()
    assert seen == [("down", 65361, 0), ("up", 97, 2)]


def test_the_image_viewer_shrinks_wide_frames():
    viewer = rendering.SimpleImageViewer(maxwidth=10)
    frame = np.zeros((8, 20, 3), np.uint8)
    frame[:4, 10:] = RED
    viewer.imshow(frame)
    assert viewer.isopen
    assert (on_screen() == frame[::2, ::2]).all()
    viewer.close()
    assert not viewer.isopen


@can_lack_a_display
def test_without_a_display_it_warns_once_and_goes_on(python):
    done = python(
        """
        import sys
        from compat.display import rendering
        viewer = rendering.Viewer(8, 8)
        viewer.render(return_rgb_array=True)
        assert not {"pygame", "pyglet"} & set(sys.modules)
        assert all(viewer.render() for _ in range(3))
        """,
        SDL_VIDEODRIVER=None,
        DISPLAY=None,
        WAYLAND_DISPLAY=None,
    )
    assert done.stderr.count("GYM905") == 1


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda v: v.set_bounds(1, 0, 0, 1), AssertionError, "left below right"),
        (lambda v: rendering.Viewer(0, 5), ValueError, "at least 1"),
        (lambda v: rendering.get_display(0), TypeError, '":0"'),
        (lambda v: rendering.SimpleImageViewer().imshow(np.ones((2, 2))), AssertionError, "shape"),
        (lambda v: rendering.Image(__file__, 1, 1), ValueError, "Give a PNG"),
        (lambda v: rendering.glVertex2f(0, 0), ValueError, "glBegin"),
        (lambda v: rendering.glRotatef(5, 1, 0, 0), ValueError, "flat"),
    ],
)
def test_bad_input(viewer, call, kind, words):
    with pytest.raises(kind, match=words) as raised:
        call(viewer)
    assert isinstance(raised.value, compat.CompatError)
