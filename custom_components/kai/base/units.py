"""The units that answers are given in."""

from dataclasses import dataclass

from homeassistant.const import UnitOfLength, UnitOfSpeed, UnitOfTemperature
from homeassistant.core import HomeAssistant
from homeassistant.util.unit_conversion import (
    DistanceConverter,
    SpeedConverter,
    TemperatureConverter,
)
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM


@dataclass(frozen=True, slots=True)
class Units:
    """Converts from SI, and rounds to what a forecast can know."""

    temperature_unit: UnitOfTemperature
    wind_unit: UnitOfSpeed
    height_unit: UnitOfLength
    distance_unit: UnitOfLength
    rain_unit: UnitOfLength

    @classmethod
    def of(cls, hass: HomeAssistant, *, knots: bool = False) -> Units:
        """Return the units that HA's own weather entities show."""
        if hass.config.units is US_CUSTOMARY_SYSTEM:
            wind = UnitOfSpeed.MILES_PER_HOUR
            lengths = UnitOfLength.FEET, UnitOfLength.MILES, UnitOfLength.INCHES
        else:
            wind = UnitOfSpeed.KILOMETERS_PER_HOUR
            lengths = (
                UnitOfLength.METERS,
                UnitOfLength.KILOMETERS,
                UnitOfLength.MILLIMETERS,
            )
        wind = UnitOfSpeed.KNOTS if knots else wind
        return cls(hass.config.units.temperature_unit, wind, *lengths)

    def temperature(self, celsius: float) -> float:
        """Convert a temperature."""
        unit = self.temperature_unit
        return round(
            TemperatureConverter.convert(celsius, UnitOfTemperature.CELSIUS, unit), 1
        )

    def wind(self, metres_a_second: float) -> float:
        """Convert a wind speed."""
        source = UnitOfSpeed.METERS_PER_SECOND
        return round(SpeedConverter.convert(metres_a_second, source, self.wind_unit), 1)

    def height(self, metres: float) -> float:
        """Convert the height of a tide or a wave, or a short distance."""
        return _length(metres, UnitOfLength.METERS, self.height_unit)

    def distance(self, metres: float) -> float:
        """Convert a long distance."""
        return _length(metres, UnitOfLength.METERS, self.distance_unit)

    def rain(self, millimetres: float) -> float:
        """Convert an amount of rain."""
        return _length(millimetres, UnitOfLength.MILLIMETERS, self.rain_unit)


def _length(value: float, source: UnitOfLength, unit: UnitOfLength) -> float:
    return round(DistanceConverter.convert(value, source, unit), 2)
