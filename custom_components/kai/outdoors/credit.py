"""The credit that each service asks for, wherever its data is shown."""

from enum import StrEnum


class Credit(StrEnum):
    """Named as the sources of tides are."""

    NOAA = "Tide predictions by NOAA/NOS CO-OPS"
    OPEN_METEO = "Data by Open-Meteo.com (CC BY 4.0), and for the sea, DWD"
    PHOTON = "Photon by komoot, © OpenStreetMap contributors (ODbL)"
