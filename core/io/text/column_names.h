#pragma once

#include <optional>
#include <string_view>

namespace fellwalk {

enum class ColumnRole { Other, X, Y, Z, Longitude, Latitude, Track };

struct ColumnName {
    ColumnRole role = ColumnRole::Other;
    std::optional<bool> isInFeet;  ///< If it gives a unit of length.
    bool isOneLetter = false;      ///< Such as "N", which may as well be a count as a northing.
};

/// What a heading such as "Easting (ft)", "POINT_X" or "Höhe" says of its column.
[[nodiscard]] ColumnName parseColumnName(std::string_view heading);

}  // namespace fellwalk
