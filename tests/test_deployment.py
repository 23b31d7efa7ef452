"""The locked dependencies, which must install on a 64-bit Raspberry Pi with no compiler."""

import tomllib
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

LOCK = tomllib.loads((Path(__file__).parents[1] / "uv.lock").read_text(encoding="utf-8"))
PLATFORMS = [f"manylinux_2_{minor}_aarch64" for minor in range(17, 37)]
"""The platform tags that fit, up to Debian 12's glibc."""


def needed(dependency, environment):
    """The locked packages that a dependency brings with it."""
    if "marker" in dependency and not Marker(dependency["marker"]).evaluate(environment):
        return
    [package] = [
        package
        for package in LOCK["package"]
        if package["name"] == dependency["name"]
        and dependency.get("version") in (None, package["version"])
    ]
    yield package
    extras = (package["optional-dependencies"][extra] for extra in dependency.get("extra", ()))
    for group in (package.get("dependencies", ()), *extras):
        for each in group:
            yield from needed(each, environment)


@pytest.mark.parametrize("minor", [11, 13])
def test_every_runtime_dependency_has_a_wheel_for_a_raspberry_pi(minor):
    environment = {
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.2",
        "sys_platform": "linux",
        "platform_machine": "aarch64",
    }
    usable = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], PLATFORMS),
        *tags.compatible_tags((3, minor), f"cp3{minor}", PLATFORMS),
    }
    _rackbot, *packages = needed({"name": "rackbot"}, environment)
    lacking = {
        package["name"]
        for package in packages
        if not any(
            usable & parse_wheel_filename(wheel["url"].rpartition("/")[2])[3]
            for wheel in package.get("wheels", ())
        )
    }
    assert {"numpy", "pydantic-core", "yarl"} <= {package["name"] for package in packages}
    assert lacking == set()
