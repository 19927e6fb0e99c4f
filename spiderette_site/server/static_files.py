"""Static files, gathered, bundled and compressed on the first start of each version."""

import shutil
import tempfile
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from spiderette_site.server.bundles import bundled_script, bundled_styles
from spiderette_site.server.request_guards import Application

_UNUSED = ["*.map", "redoc", "rest_framework", "i18n"]
_BUNDLERS = {".js": bundled_script, ".css": bundled_styles}


def with_static_files(application: Application) -> Application:
    root = Path(settings.STATIC_ROOT)
    if not root.exists():
        _gather(root)
    server = ServeStaticASGI(
        application, root=root, prefix=settings.STATIC_URL, immutable_file_test=lambda path, url: True
    )
    return cast(Application, server)


def _gather(root: Path) -> None:
    """Unlike `collectstatic`, this appears all at once, so servers may share the folder."""
    root.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=root.parent))
    compressor = Compressor(quiet=True)
    for finder in get_finders():
        for name, storage in finder.list(_UNUSED):
            copy = draft / name
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                source = Path(storage.path(name)).resolve()
                bundle = _BUNDLERS.get(copy.suffix) if name.startswith("frontend") else None
                copy.write_bytes(bundle(source).encode() if bundle else source.read_bytes())
                if compressor.should_compress(name):
                    compressor.compress(str(copy))
    try:
        draft.rename(root)
    except OSError:
        shutil.rmtree(draft)
        if not root.exists():
            raise
