#include "core/io/cloud/las_file.h"

#include "core/io/base/import.h"
#include "core/io/base/input_file.h"
#include "core/io/base/size_limits.h"

#include <array>
#include <cmath>

// The offsets are those of the ASPRS LAS Specification 1.4.

namespace fellwalk {
namespace {

constexpr std::size_t shortestHeader = 227;
constexpr std::size_t longestLasHeader = 375;

struct PointFormat {
    std::size_t length = 0;
    std::size_t colourOffset = 0;
};

constexpr std::array<PointFormat, 11> pointFormats{
    {{20, 0}, {28, 0}, {26, 20}, {34, 28}, {57, 0}, {63, 28}, {30, 0}, {36, 30}, {38, 30}, {59, 0}, {67, 30}}};

/// The variable-length records before the points, or the extended ones after them.
struct RecordList {
    std::uint64_t start = 0;
    std::uint32_t count = 0;
    bool isExtended = false;
};

std::string_view upToNull(std::string_view text)
{
    return text.substr(0, text.find('\0'));
}

/// Where a record is kept, or null if it is of no use here.
std::string* homeOfRecord(LasFile& file, std::string_view user, std::uint16_t id)
{
    if (user == "laszip encoded" && id == 22204) {
        return &file.compression;
    }
    if (user == "liblas" && id == 2112 && file.crs.wkt.empty()) {
        return &file.crs.wkt;
    }
    if (user != "LASF_Projection") {
        return nullptr;
    }
    switch (id) {
    case 2112:
        return &file.crs.wkt;
    case 34735:
        return &file.crs.geoKeys;
    case 34736:
        return &file.crs.geoDoubles;
    case 34737:
        return &file.crs.geoText;
    default:
        return nullptr;
    }
}

void readRecordList(LasFile& file, const RecordList& list)
{
    constexpr std::uint64_t longestKept = 1U << 20U;
    constexpr std::uint32_t mostRecords = 10'000;
    const std::size_t headLength = list.isExtended ? 60 : 54;
    const std::uint64_t end = list.isExtended ? file.size : file.pointsStart;

    std::uint64_t place = list.start;
    for (std::uint32_t record = 0; record < std::min(list.count, mostRecords); ++record) {
        const std::string head = place < end ? readBytes(file.path, place, headLength) : std::string();
        const std::uint64_t length =
            list.isExtended ? numberAt<std::uint64_t>(head, 20) : numberAt<std::uint16_t>(head, 20);
        if (head.empty() || end - place < headLength || end - place - headLength < length) {
            if (list.isExtended) {
                file.refuseAsCutShort();
            }
            return;  // Some writers count more of these than they write. The points are whole all the same.
        }

        const std::string_view user = upToNull(std::string_view(head).substr(2, 16));
        file.isCopc = file.isCopc || user == "copc";
        if (std::string* home = homeOfRecord(file, user, numberAt<std::uint16_t>(head, 18))) {
            *home = readBytes(file.path, place + headLength, std::min(length, longestKept));
        }
        place += headLength + length;
    }
}

void readPointLayout(LasFile& file, std::string_view header)
{
    constexpr unsigned formatBits = 0x3F;
    file.pointsStart = numberAt<std::uint32_t>(header, 96);
    file.pointFormat = numberAt<std::uint8_t>(header, 104) & formatBits;
    file.recordLength = numberAt<std::uint16_t>(header, 105);
    const auto longCount = numberAt<std::uint64_t>(header, 247);
    file.pointCount = longCount > 0 ? longCount : numberAt<std::uint32_t>(header, 107);
    if (file.pointFormat >= pointFormats.size() || file.recordLength < pointFormats[file.pointFormat].length) {
        throw FileError(file.path, "its header is damaged: no LAS point has format " +
                                       std::to_string(file.pointFormat) + " and " + counted(file.recordLength, "byte") +
                                       ".");
    }

    for (int axis = 0; axis < 3; ++axis) {
        const std::size_t step = sizeof(double) * static_cast<std::size_t>(axis);
        file.scale[axis] = numberAt<double>(header, 131 + step);
        file.offset[axis] = numberAt<double>(header, 155 + step);
        const bool isInReach = std::abs(file.scale[axis]) + std::abs(file.offset[axis]) < maxCoordinate;
        if (!isInReach || file.scale[axis] == 0.0) {
            throw FileError(file.path, "its header is damaged: its scale or its offset is beyond all reason.");
        }
    }
}

}  // namespace

std::string LasFile::formatName() const
{
    return isCopc ? "COPC" : (compression.empty() ? "LAS 1." : "LAZ 1.") + std::to_string(minorVersion);
}

std::size_t LasFile::colourOffset() const
{
    return pointFormats[pointFormat].colourOffset;
}

void LasFile::refuseAsCutShort() const
{
    throw FileError(path, "it is cut short, at " + counted(size, "byte") + ". Download or copy it again.");
}

void LasFile::refuseCount() const
{
    throw FileError(path, "it is cut short, or its header is wrong: that claims " + counted(pointCount, "point") +
                              ", and the file holds fewer. Download or export it again.");
}

LasFile readLasHeader(const std::filesystem::path& path)
{
    LasFile file;
    file.path = path;
    file.size = sizeOfFile(path);
    std::string header = readBytes(path, 0, longestLasHeader);
    if (!header.starts_with("LASF")) {
        throw FileError(path, "this is not a LAS or LAZ point cloud: it does not start with \"LASF\".");
    }
    const std::size_t headerLength = numberAt<std::uint16_t>(header, 94);
    if (file.size < std::max<std::uint64_t>(shortestHeader, numberAt<std::uint32_t>(header, 96))) {
        file.refuseAsCutShort();
    }

    const int majorVersion = numberAt<std::uint8_t>(header, 24);
    file.minorVersion = numberAt<std::uint8_t>(header, 25);
    if (majorVersion != 1 || file.minorVersion > 4) {
        throw FileError(path, "it is LAS " + std::to_string(majorVersion) + "." + std::to_string(file.minorVersion) +
                                  ", and Fellwalk reads 1.0 to 1.4. Export it as LAS 1.4.");
    }
    if (headerLength < shortestHeader || headerLength > numberAt<std::uint32_t>(header, 96)) {
        throw FileError(path,
                        "its header is damaged: it gives its own length as " + counted(headerLength, "byte") + ".");
    }

    // What an earlier version's header lacks then reads as zero.
    header.resize(file.minorVersion == 4 ? std::min(headerLength, header.size()) : shortestHeader);
    readPointLayout(file, header);
    const RecordList extended{numberAt<std::uint64_t>(header, 235), numberAt<std::uint32_t>(header, 243), true};
    readRecordList(file, {headerLength, numberAt<std::uint32_t>(header, 100)});
    readRecordList(file, extended);
    file.crs.wkt = upToNull(file.crs.wkt);
    file.crs.prefersWkt = (numberAt<std::uint16_t>(header, 6) & 0x10U) != 0;

    // A file that was decompressed may keep LASzip's record, so the format's top bits decide.
    if (numberAt<std::uint8_t>(header, 104) == file.pointFormat) {
        file.compression.clear();
        const std::uint64_t end = extended.count > 0 ? std::max(extended.start, file.pointsStart) : file.size;
        if (file.pointCount > (end - file.pointsStart) / file.recordLength) {
            file.refuseCount();
        }
    } else if (file.compression.empty()) {
        throw FileError(path, "it is damaged: its points are compressed, but it does not say how.");
    }
    return file;
}

}  // namespace fellwalk
