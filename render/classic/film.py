"""A looping GIF of a scene as it changes."""

from PIL import GifImagePlugin

from render.classic.scene import Scene

_TRAILER = b";"
_KEEP_FRAME = 1


class Film:
    """Encodes only what changed. `Image.save` would compare whole frames to find that out."""

    def __init__(self, scene: Scene, milliseconds: int) -> None:
        """The scene as it stands is the first frame, which is all that some clients show."""
        self._scene = scene
        self._chunks, _ = GifImagePlugin.getheader(scene.image.copy(), info={"loop": 0})
        scene.take_changes()
        self._add((0, 0, *scene.image.size), milliseconds)

    def shoot(self, milliseconds: int) -> None:
        """Add a frame with whatever was pasted since the last."""
        self._add(self._scene.take_changes(), milliseconds)

    def finish(self) -> bytes:
        return b"".join([*self._chunks, _TRAILER])

    def _add(self, box: tuple[int, int, int, int], milliseconds: int) -> None:
        patch = self._scene.image.crop(box)
        self._chunks += GifImagePlugin.getdata(
            patch, box[:2], duration=milliseconds, disposal=_KEEP_FRAME
        )
