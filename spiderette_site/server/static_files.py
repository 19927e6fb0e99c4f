"""Serves the static files, which it gathers and compresses on the first start of each version."""

import io
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any, cast

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from spiderette_site.server.request_guards import Application

_UNUSED = ["swagger-ui*.map", "redoc", "rest_framework", "i18n"]
_FOR_EVERY_VISITOR = re.compile(r"frontend/(built|js/catalogs)/.*\.(js|css)")
"""Only these get Brotli as well as gzip. It is smaller, but too slow to make for every file."""
_ANY_VERSION = re.compile(r"^/static/[^/]+/")


def with_static_files(application: Application) -> Application:
    """Serves this version's static files, under the address of any version.

    A page that was open before an upgrade still asks for its late scripts under the old address.
    """
    if settings.DEBUG:
        return _with_files_as_edited(application)
    root = Path(settings.STATIC_ROOT)
    if not root.exists():
        _gather(root)
    files = ServeStaticASGI(
        application,
        root=root,
        prefix=settings.STATIC_URL,
        immutable_file_test=lambda path, url: True,
        allow_all_origins=False,
    ).files

    async def serve(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if file := files.get(scope["path"]):
            await _send_whole(file, scope, send)
        elif (current := _ANY_VERSION.sub(settings.STATIC_URL, scope["path"])) in files:
            await _send_whole(files[current], scope, send, cacheable=False)
        else:
            await application(scope, receive, send)

    return serve


def _with_files_as_edited(application: Application) -> Application:
    """Serves each file from its app's own folder, so that an edit shows at the next reload."""
    server = ServeStaticASGI(application, autorefresh=True, max_age=0)
    for app in apps.get_app_configs():
        server.add_files(Path(app.path) / "static", prefix=settings.STATIC_URL)
    return cast("Application", server)


async def _send_whole(file: Any, scope: dict[str, Any], send: Any, *, cacheable: bool = True) -> None:
    """Sends a file in one piece. The library would start a thread for each, at several times the cost."""
    asked = {
        "HTTP_" + name.decode("latin-1").upper().replace("-", "_"): value.decode("latin-1")
        for name, value in scope["headers"]
    }
    response = file.get_response(scope["method"], asked)
    with response.file or io.BytesIO() as content:
        body = content.read()
    named = dict(response.headers) | ({} if cacheable else {"Cache-Control": "no-store"})
    headers = [(name.encode(), value.encode()) for name, value in named.items() if value is not None]
    await send({"type": "http.response.start", "status": int(response.status), "headers": headers})
    await send({"type": "http.response.body", "body": body})


def _gather(root: Path) -> None:
    """Copies and compresses the files into `root`, which appears all at once so that servers may share it."""
    root.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=root.parent))
    thorough, quick = Compressor(quiet=True), Compressor(use_brotli=False, quiet=True)
    for finder in get_finders():
        for name, storage in finder.list(_UNUSED):
            copy = draft / name
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(storage.path(name), copy)
                compressor = thorough if _FOR_EVERY_VISITOR.fullmatch(Path(name).as_posix()) else quick
                if compressor.should_compress(name):
                    compressor.compress(str(copy))
    try:
        draft.rename(root)
    except OSError:
        shutil.rmtree(draft)
        if not root.exists():
            raise
