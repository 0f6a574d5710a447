#pragma once

#include "core/analysis/route.h"

#include <string>
#include <vector>

namespace fellwalk {

/// Sentences for the user on how a route's file was read.
struct RouteReport {
    std::vector<std::string> assumptions;
    std::vector<std::string> warnings;

    void assume(std::string sentence) { assumptions.push_back(std::move(sentence)); }
    void warn(std::string sentence) { warnings.push_back(std::move(sentence)); }
};

/// What a route's heights are counted from.
enum class AltitudeDatum { Sea, Takeoff, Ground };

/// A route as its file has it, before it is placed on a terrain. Heights are metres.
struct WrittenRoute {
    enum class Coordinates {
        Wgs84,     ///< Longitude and latitude.
        LatLon,    ///< The same, but in the terrain's own datum if that is in degrees.
        Map,       ///< The terrain's, unless they fit it far better as degrees.
        Standard,  ///< Degrees, unless they cannot be.
    };

    Route route;
    Coordinates coordinates = Coordinates::Wgs84;
    std::string crsName;            ///< Such as "EPSG:23032", if the file gives one. It is not checked.
    std::optional<double> mapUnit;  ///< Metres in one of x and y, if the file says.

    std::vector<AltitudeDatum> datums;  ///< One for each waypoint, in order. Empty if the file does not say.

    bool isLoosePoints = false;           ///< The file has no line, and the one track is its points in order.
    std::vector<std::string> placeNames;  ///< The names that those points, or a table's rows, have.

    RouteReport report;

    bool isMission = false;          ///< Its format holds nothing but flights.
    std::optional<Waypoint> home{};  ///< In WGS 84, with the height over the sea that the file gives it.
};

}  // namespace fellwalk
