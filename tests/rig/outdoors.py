"""Points a real Home Assistant's Kai at the stand-ins for the outdoor services."""

import json
from pathlib import Path

_PACKAGE = "custom_components.kai.outdoors"


def options_for(outdoors):
    return {
        "open_meteo_url": outdoors.open_meteo_url,
        "photon_url": outdoors.photon_url,
    }


def env_for(outdoors):
    # Kai starts fetching before its options can be set. That must stay on loopback,
    # and must fail, so that any forecast proves the option.
    nowhere = f"{outdoors.open_meteo_url}/not-found"
    constants = {
        f"{_PACKAGE}.noaa": {"NOAA_URL": outdoors.noaa_url},
        f"{_PACKAGE}.open_meteo": {
            "DEFAULT_OPEN_METEO_URL": nowhere,
            "PUBLIC_MARINE_URL": nowhere,
        },
    }
    return {
        "PYTHONPATH": str(Path(__file__).with_name("site")),
        "KAI_RIG_CONSTANTS": json.dumps(constants),
    }
