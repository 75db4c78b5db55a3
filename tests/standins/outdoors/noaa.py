"""NOAA CO-OPS: the station list and predictions."""

from datetime import UTC, datetime, timedelta

from .endpoint import Endpoint, RefusedError, check_keys, choice
from .world import STATIONS

_NO_PREDICTIONS = "No Predictions data was found. Please make sure the Datum input is valid."  # noqa: E501 # fmt: skip
_REQUIRED = ("product", "station", "begin_date", "end_date", "datum", "units")
_STEPS = {"6": timedelta(minutes=6), "h": timedelta(hours=1)}


class Noaa(Endpoint):
    def __init__(self):
        super().__init__()
        self.stations = {station.id: station for station in STATIONS}

    @property
    def routes(self):
        return {
            "/mdapi/prod/webapi/stations.json": self._list,
            "/api/prod/datagetter": self._predictions,
        }

    def error(self, reason):
        return {"error": {"message": reason}}

    def _list(self, query):
        check_keys(query, (), ("type",))
        # Without the type there are only the gauges.
        everything = query.get("type") == "tidepredictions"
        rows = [
            {
                "id": station.id,
                "name": station.name,
                "state": station.state,
                "lat": station.latitude,
                "lng": station.longitude,
                "type": "S" if station.reference_id else "R",
                "reference_id": station.reference_id,
                "affiliations": "",
                "portscode": None,
            }
            for station in self.stations.values()
            if everything or not station.reference_id
        ]
        return {"count": len(rows), "units": None, "stations": rows}

    def _predictions(self, query):
        check_keys(
            query, (*_REQUIRED, "time_zone", "format"), ("interval", "application")
        )
        choice(query, "product", {"predictions"})
        choice(query, "format", {"json"})
        # The real service also has local time, in which it loses an hour each autumn.
        choice(query, "time_zone", {"gmt"})
        scale = {"metric": 1, "english": 1 / 0.3048}[
            choice(query, "units", {"metric", "english"})
        ]
        interval = choice(query, "interval", {"hilo", *_STEPS}, "6")
        start = _date(query["begin_date"])
        end = _date(query["end_date"]) + timedelta(hours=23, minutes=59)
        if (
            not timedelta()
            < end - start
            <= timedelta(3653 if interval == "hilo" else 366)
        ):
            raise RefusedError("Range limit exceeded")
        station = self.stations.get(query["station"])
        if (
            station is None
            or query["datum"] != "MLLW"
            or (station.reference_id and interval != "hilo")
        ):
            raise RefusedError(_NO_PREDICTIONS, status=200)

        def row(time, height, **more):
            return {"t": f"{time:%Y-%m-%d %H:%M}", "v": f"{height * scale:.3f}", **more}

        if step := _STEPS.get(interval):
            times = (start + step * n for n in range((end - start) // step + 1))
            return {"predictions": [row(time, station.height(time)) for time in times]}
        return {
            "predictions": [
                row(time, height, type=kind[0].upper())
                for time, kind, height in station.tides(start, end)
            ]
        }


def _date(text):
    try:
        return datetime.strptime(text, "%Y%m%d").replace(tzinfo=UTC)
    except ValueError:
        raise RefusedError("Wrong date format") from None
