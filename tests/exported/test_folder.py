"""What `regicide web --export` writes, and what it refuses."""

import json
import zlib

import pytest

from regicide_engine import InputError
from regicide_web.export import runtime
from regicide_web.export.folder import LISTING, site_files, write_site
from tests.cli.support import complaint, regicide

MOST_BEFORE_A_HINT = 14_000_000


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_a_new_export_replaces_the_old_one_and_keeps_the_users_files(tmp_path):
    (tmp_path / "CNAME").write_text("example.org")
    write_site(tmp_path, site_files({"old.bin": b"old"}))
    (tmp_path / "mine.html").write_text("mine")
    before = names_in(tmp_path), (tmp_path / "service-worker.js").read_text()
    write_site(tmp_path, site_files({"new.bin": b"new"}))
    assert names_in(tmp_path) == before[0] - {"solver/old.bin"} | {"solver/new.bin"}
    assert {"CNAME", "mine.html", "index.html", "regicide.js"} <= before[0]
    assert (tmp_path / "service-worker.js").read_text() != before[1]


def test_a_listing_of_version_1_removes_only_what_is_in_the_folder(tmp_path):
    (site := tmp_path / "site").mkdir()
    for path in (site / "gone.js", tmp_path / "outside.txt"):
        path.write_text("text")
    (site / LISTING).write_text('{"version": 1, "files": ["gone.js", "../outside.txt"]}')
    write_site(site, site_files({}))
    assert not (site / "gone.js").exists()
    assert (tmp_path / "outside.txt").exists()


def test_a_folder_of_other_things_is_left_alone(tmp_path):
    (page := tmp_path / "index.html").write_text("mine")
    assert "holds index.html" in complaint("web --export", tmp_path)
    assert "is a file" in complaint("web --export", page)
    with pytest.raises(InputError):
        write_site(tmp_path, site_files({}))
    assert names_in(tmp_path) == {"index.html"}


@pytest.mark.parametrize("flag", ["--lan", "--weights trained"])
def test_a_flag_for_serving_is_refused(flag, tmp_path):
    assert "cannot go with --export" in complaint(f"web {flag} --export", tmp_path)


def test_without_node_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = regicide("web --export", tmp_path / "site")
    assert result.code
    assert "needs Node.js" in result.err
    assert not (tmp_path / "site").exists()


def test_a_download_with_another_hash_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "_program", str)
    monkeypatch.setattr(runtime, "_run", lambda *_: (tmp_path / "downloads/numpy.whl").touch())
    with pytest.raises(OSError, match=r"numpy\.whl fails its hash check"):
        runtime.Runtime(tmp_path).fetch()


def test_a_first_solo_hint_is_a_small_download(visitor, host):
    visitor.page.context.route("**/service-worker.js", lambda route: route.abort())
    visitor.open("play?deal=7")
    visitor.start("Deal")
    visitor.press("Hint")
    assert visitor.page.locator(".hint").count() == 3
    assert sum(len(zlib.compress(path.read_bytes())) for path in host.sent) < MOST_BEFORE_A_HINT


def test_the_browser_finds_the_site_fit_to_install(visitor, exported_site):
    visitor.open()
    manifest = visitor.page.context.new_cdp_session(visitor.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == f"{visitor.url}/"
    icons = json.loads(manifest["data"])["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all((exported_site / icon["src"]).exists() for icon in icons)
