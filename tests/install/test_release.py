"""scripts/release, which builds the archive that HACS installs."""

import json
from zipfile import ZipFile

import pytest

from .repository import ReleaseError, clone, publish, release


def test_the_archive_is_the_committed_integration_under_the_name_hacs_asks_for(
    checkout, tag, tmp_path
):
    kai = checkout / "custom_components/kai"
    committed = {
        str(path.relative_to(kai)): path.read_bytes()
        for path in kai.rglob("*")
        if path.is_file()
    }
    (kai / "secrets.yaml").write_text("api_key: not tracked")
    (kai / "__init__.py").write_text("# Not committed")

    archive = release(checkout, tag, tmp_path / "assets")

    assert archive.name == json.loads((checkout / "hacs.json").read_bytes())["filename"]
    with ZipFile(archive) as files:
        names = (it.filename for it in files.infolist() if not it.is_dir())
        assert {name: files.read(name) for name in names} == committed


@pytest.mark.parametrize(
    "file",
    [
        "custom_components/kai/manifest.json",
        "esphome/packages/kai.yaml",
        "flasher/manifest.json",
    ],
)
def test_a_version_that_is_not_the_tags_stops_the_release(
    checkout, tag, file, tmp_path
):
    path = checkout / file
    path.write_text(path.read_text().replace(tag.removeprefix("v"), "0.0.1"))
    changed = clone(publish(checkout, tmp_path / "changed.git"), tmp_path / "changed")

    with pytest.raises(ReleaseError, match=f"{file} has the version 0.0.1"):
        release(changed, tag, tmp_path / "assets")

    assert not (tmp_path / "assets").exists()
