#pragma once

#include "core/analysis/route.h"

#include <QXmlStreamReader>

#include <filesystem>

// What KML and DJI's WPML, which is built on it, share. A fault in the text is raised on the reader.

namespace fellwalk {

/// Reads clean text. Prefixes such as "gx:" need not be declared, since many writers forget to.
class KmlReader : public QXmlStreamReader {
public:
    explicit KmlReader(std::string_view text);

    /// The element's name, less its prefix.
    [[nodiscard]] QStringView localName() const;

    [[nodiscard]] bool starts(QStringView element) const { return isStartElement() && localName() == element; }
    [[nodiscard]] bool ends(QStringView element) const { return isEndElement() && localName() == element; }

    /// Each of these reads the element that has just started.
    [[nodiscard]] QString takeText() { return readElementText(SkipChildElements).trimmed(); }
    [[nodiscard]] double takeNumber();

    /// A <coordinates>, or a track's <coord>. x is longitude.
    [[nodiscard]] Track takeCoordinates();

    /// Throws FileError if there has been a fault.
    void check(const std::filesystem::path& path) const;
};

/// With spaces for control characters, most of which XML has no way to write.
[[nodiscard]] QString xmlText(const std::string& text);

}  // namespace fellwalk
