#include "core/io/mesh/three_mf.h"

#include "core/io/base/zip_package.h"
#include "core/support/text.h"

#include <QXmlStreamReader>

#include <map>

namespace fellwalk {
namespace {

/// The start of one file in a zip archive. Empty if it cannot be read.
QByteArray headOfPart(const std::filesystem::path& path, const QString& name)
{
    // What is wanted of a part is among its first elements.
    constexpr std::size_t headBytes = 1U << 16U;

    const std::string wanted = lowerCase(name.toStdString());
    const auto rankOf = [&](const std::string& part) { return lowerCase(part) == wanted ? 1 : 0; };
    return QByteArray::fromStdString(readPackagePart(path, rankOf, headBytes).bytes);
}

/// The package's relationships say which part is the model.
QString nameOfModelPart(const std::filesystem::path& path)
{
    QXmlStreamReader xml(headOfPart(path, "_rels/.rels"));
    while (!xml.atEnd()) {
        xml.readNext();
        const QXmlStreamAttributes attributes = xml.attributes();
        if (xml.isStartElement() && attributes.value("Type").endsWith(u"/3dmodel")) {
            const QString target = attributes.value("Target").toString();
            return target.mid(target.startsWith('/') ? 1 : 0);
        }
    }
    return {};
}

}  // namespace

std::optional<double> unitOf3mf(const std::filesystem::path& path)
{
    // A model that names none is in millimetres.
    const std::map<QString, double> units{{"", 0.001},          {"micron", 1e-6}, {"millimeter", 0.001},
                                          {"centimeter", 0.01}, {"inch", 0.0254}, {"foot", 0.3048},
                                          {"meter", 1.0}};

    QXmlStreamReader xml(headOfPart(path, nameOfModelPart(path)));
    if (!xml.readNextStartElement()) {
        return std::nullopt;
    }
    const auto unit = units.find(xml.attributes().value("unit").toString().toLower());
    return unit != units.end() ? std::optional(unit->second) : std::nullopt;
}

}  // namespace fellwalk
