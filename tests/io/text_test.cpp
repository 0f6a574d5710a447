#include "core/io/text/text_file.h"
#include "core/io/text/words.h"
#include "tests/io/rasters.h"

#include <QProcess>
#include <QScopeGuard>
#include <QStringEncoder>

#include <clocale>
#include <cmath>
#include <random>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

constexpr int columns = 6;
constexpr int rows = 5;

double height(int column, int row)
{
    return 1200.125 + slope(column, row);
}

glm::dvec3 pointAt(int column, int row)
{
    return {1500.5 + 12.5 * column, 2550.25 - 12.5 * row, height(column, row)};
}

/// `form` has %1, %2 and %3 for x, y and z, and may have # for the row's number.
QStringList pointRows(const QString& form)
{
    QStringList lines;
    for (int index = 0; index < columns * rows; ++index) {
        const glm::dvec3 point = pointAt(index % columns, index / columns);
        lines << form.arg(point.x, 0, 'f', 2)
                     .arg(point.y, 0, 'f', 2)
                     .arg(point.z, 0, 'f', 3)
                     .replace('#', QString::number(index + 1));
    }
    return lines;
}

QString table(const QString& form)
{
    return pointRows(form).join('\n') + '\n';
}

QString sampleRows(const QString& between = " ")
{
    QString text;
    for (int index = 0; index < columns * rows; ++index) {
        text += QString::number(height(index % columns, index / columns), 'f', 3);
        text += (index + 1) % columns == 0 ? "\n" : between;
    }
    return text;
}

QString ascHeader()
{
    return "ncols 6\nnrows 5\nxllcorner 1494.25\nyllcorner 2494\ncellsize 12.5\nNODATA_value -9999\n";
}

QString asc()
{
    return ascHeader() + sampleRows();
}

QByteArray encodedAs(QStringConverter::Encoding encoding, const QString& text)
{
    return QStringEncoder(encoding).encode(text);
}

LoadedTerrain loadText(const std::string& name, const QString& text, const ImportChoices& choices = {})
{
    const Folder folder;
    return load(folder.write(name, text.toStdString()), choices);
}

/// On the plane z = x / 2 + y / 4 from `corner`, whose corners come first. None is so near the rim as to make a sliver.
QString scatteredRows(const glm::dvec2& corner, int count)
{
    std::mt19937 random(7);
    std::uniform_int_distribution<int> millimetres(1000, 99'000);
    QString text;
    for (int index = 0; index < count; ++index) {
        const glm::dvec2 point = index < 4 ? 100.0 * glm::dvec2(index % 2, index / 2)
                                           : glm::dvec2{millimetres(random), millimetres(random)} / 1000.0;
        text += shown(glm::dvec3(corner + point, point.x / 2.0 + point.y / 4.0)) + '\n';
    }
    return text;
}

}  // namespace

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void aFileAsPeopleSaveItReadsLikeTheCleanOne_data()
    {
        QTest::addColumn<QByteArray>("content");
        const auto add = [](const char* name, const QString& text) { QTest::newRow(name) << text.toUtf8(); };
        const QString mark(QChar::ByteOrderMark);

        add("plain.asc", asc());
        add("windows.ASC", mark + asc().toUpper().replace("\n", "\r\n") + "\x1A");
        add("mac.asc", asc().replace('\n', '\r'));
        add("commas.asc", asc().replace('.', ','));
        add("indented.txt", "\n  " + asc().replace(' ', " \t ").replace('\n', "\n\n\t"));
        add("titled.asc", "2024 survey, north field\n# by drone\n" + asc().replace("\n", " # note\n"));
        add("one line.asc", ascHeader() + sampleRows().replace('\n', ' '));
        add("spreadsheet.csv", ascHeader().replace(' ', ',').replace("\n", ",,,,\n") + sampleRows(","));
        add("german.asc", asc().replace(' ', ';').replace('.', ','));
        add("listed.asc", ascHeader() + sampleRows(", "));
        add("centres.asc", "nrows 5\nncols 6\ndx 12.5\ndy 12.5\nxllcenter 1500.5\nyllcenter 2500.25\n" + sampleRows());
        add("grass.asc", "north: 2556.5\nsouth: 2494\neast: 1569.25\nwest: 1494.25\nrows: 5\ncols: 6\n" + sampleRows());
        QTest::newRow("utf16.asc") << encodedAs(QStringConverter::Utf16LE, mark + asc());

        QStringList shuffled = pointRows("%1\t%2\t%3");
        std::shuffle(shuffled.begin(), shuffled.end(), std::mt19937(1));
        add("plain.xyz", table("%1 %2 %3"));
        add("points.asc", table("  %1   %2 %3 255 0 0"));
        add("shuffled.txt", "# survey\n" + shuffled.join('\n'));
        add("twice.csv", "x,y,z\n" + table("%1,%2,%3") + "x,y,z\n" + table("%1,%2,%3"));
        add("titled.csv", mark + "Site 12, 2024\n\nX (m),Y (m),Z (m)\n" + table("%1,%2,%3") + ",,\n\n");
        add("counted.txt", "//X Y Z R\n30\n" + table("%1 %2 %3 255"));
        add("arcgis.csv", "OID_,grid_code,POINT_X,POINT_Y\n" + table("#,%3,%1,%2"));
        add("numbered.csv", table("#,%1,%2,%3"));
        add("reordered.csv", "id,Elevation,Northing,Easting\n" + table("#,%3,%2,%1") + "Total,36000,75000,45000\n");
        add("quoted.csv", "\"x\",\"y\",\"z\"\n" + table(R"("%1","%2","%3")").replace('.', ','));
        add("notes.csv",
            "x,y,note,z\n" + table("%1,%2,\"peg, \"\"old\"\"\",%3").replace("old\"\"\",1223", "new\n1,2,3\"\"\",1223"));
        add("grouped.csv", "x;y;z\n" + table("%1;%2;%3").replace('.', ',').replace(";1", ";1.").replace(";2", ";2."));
        const QString german = "Rechtswert;Hochwert;Höhe\r\n" + table("%1;%2;%3").replace('.', ',');
        QTest::newRow("latin1.csv") << german.toLatin1();
        QTest::newRow("unmarked utf16.CSV") << encodedAs(QStringConverter::Utf16BE, german);
    }

    void aFileAsPeopleSaveItReadsLikeTheCleanOne()
    {
        const Folder folder;
        const LoadedTerrain loaded = load(folder.writeFetched());

        QVERIFY(loaded.terrain->grid() != nullptr);
        QCOMPARE(glm::ivec2(loaded.terrain->grid()->columns(), loaded.terrain->grid()->rows()),
                 glm::ivec2(columns, rows));
        QCOMPARE(worstError(loaded, height), 0.0);
        VERIFY_NEAR(heightAt(loaded, {pointAt(4, 1).x, pointAt(4, 1).y}), height(4, 1), 1e-6);
        QVERIFY(loaded.report.warnings.empty());
    }

    void aGermanLocaleChangesNothing()
    {
        const Folder folder;
        const QString locale = QString::fromStdString(toUtf8(folder / "de_DE"));
        QCOMPARE(QProcess::execute("localedef", {"--inputfile=de_DE", "--charmap=ISO-8859-1", locale}), 0);
        qputenv("LOCPATH", toUtf8(folder / "").c_str());
        QVERIFY(std::setlocale(LC_NUMERIC, "de_DE") != nullptr);
        const auto restore = qScopeGuard([] { std::setlocale(LC_NUMERIC, "C"); });
        qunsetenv("LOCPATH");
        QCOMPARE(*std::localeconv()->decimal_point, ',');

        QCOMPARE(worstError(loadText("grid.asc", asc()), height), 0.0);
        QCOMPARE(worstError(loadText("grid.csv", table("%1,%2,%3")), height), 0.0);

        folder.write("grid.hdr", ascHeader().toStdString() + "byteorder LSBFIRST\n");
        folder.write("grid.prj", prjOf("EPSG:2227"));
        const LoadedTerrain loaded =
            load(folder.write("grid.flt", packed({{columns, rows}, SampleType::F32Le}, height)));
        VERIFY_NEAR(heightAt(loaded, {pointAt(4, 1).x, pointAt(4, 1).y}), height(4, 1) * 1200.0 / 3937.0, 1e-3);
    }

    void aWordForNothingIsAVoid()
    {
        ImportChoices choices;
        choices.voids = Voids::Keep;
        const auto holed = [](int column, int row) {
            return column == 0 && row == 0 ? std::nan("") : height(column, row);
        };
        for (const QString word : {"n/a", "NaN", "#N/A", "-1.#IND", "null", "NODATA", "*", "-9999", "-9999.000"}) {
            QCOMPARE(worstError(loadText("grid.asc", asc().replace("1220.125", word), choices), holed), 0.0);
            QCOMPARE(worstError(loadText("grid.csv", table("%1,%2,%3").replace("1220.125", word), choices), holed),
                     0.0);
        }
        QCOMPARE(worstError(loadText("grid.csv", pointRows("%1,%2,%3").mid(1).join('\n'), choices), holed), 0.0);
    }

    void aLongFileIsReadWholeAndItsFaultsKeepTheirLines()
    {
        constexpr int side = 600;
        std::string grid = "ncols 600\nnrows 600\nxllcorner 0\nyllcorner 0\ncellsize 10\n";
        std::string list = "x y z\n";
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                const std::string value = std::to_string(std::lround(slope(column, row)));
                grid += value + (column + 1 < side ? ' ' : '\n');
                list += std::to_string(10 * column) + " -" + std::to_string(10 * row) + ' ' + value + '\n';
            }
        }

        const Folder folder;
        QCOMPARE(worstError(load(folder.write("long.asc", grid)), slope), 0.0);
        QCOMPARE(worstError(load(folder.write("long.xyz", list)), slope), 0.0);
        VERIFY_REFUSED(folder.write("long.asc", grid.insert(grid.size() - 2, "x")), "line 605: ");
        VERIFY_REFUSED(folder.write("long.xyz", list.insert(list.size() - 2, "x")), "line 360001: ");
    }

    void aGridInRoundedDegreesIsStillAGrid()
    {
        QString text = "lat,lon,elevation (ft)\n";
        for (int index = 0; index < 200 * 3; ++index) {
            const int row = index / 200;
            text += QString("%1,%2,%3\n")
                        .arg(60.0 - row / 1200.0, 0, 'f', 5)
                        .arg(8.0 + index % 200 / 1200.0, 0, 'f', 5)
                        .arg(slope(index % 200, row));
        }
        const LoadedTerrain loaded = loadText("grid.csv", text);
        QCOMPARE(loaded.terrain->grid()->columns(), 200);
        VERIFY_NEAR(loaded.terrain->grid()->layout().cellSize(), glm::dvec2(55'800.0, 111'412.0) / 1200.0, 0.3);
        QVERIFY(worstError(loaded, [](int column, int row) { return 0.3048 * slope(column, row); }) < 1e-4);
    }

    void latitudeComesFirstWhereTheSecondColumnCannotBeOne()
    {
        const QString text = "37.8,-122.4,10\n37.801,-122.4,20\n37.8,-122.399,30\n37.801,-122.399,40\n";
        const LoadedTerrain loaded = loadText("gps.csv", text);
        VERIFY_NEAR(heightAt(loaded, {-122.4, 37.8005}), 15.0, 1e-3);
        QVERIFY(says(loaded.report.assumptions, "map-unit", "latitude and then longitude"));
        VERIFY_NEAR(heightAt(loadText("gps.csv", text, {.mapUnit = MapUnit::Metres}), {37.8005, -122.4}), 15.0, 1e-3);
    }

    void aPrjBesideATextFileGivesItsUnits()
    {
        const Folder folder;
        folder.write("site.prj", prjOf("EPSG:2227"));
        for (const auto& [name, text] : {std::pair("site.asc", asc()), {"site.xyz", table("%1 %2 %3")}}) {
            const LoadedTerrain loaded = load(folder.write(name, text.toStdString()));
            VERIFY_NEAR(loaded.terrain->grid()->layout().cellSize().x, 12.5 * 1200.0 / 3937.0, 1e-6);
        }

        folder.write("site.prj", "not a CRS");
        QVERIFY(says(load(folder / "site.asc").report.warnings, "map-unit", "site.prj"));
    }

    void scatteredPointsAreTriangulatedAndKeepTheirMillimetres()
    {
        const glm::dvec2 corner(512'345.0, 5'412'345.0);
        const QString faulty = "512350,5412350,-9999\n512351,5412350,n/a\n512345,5412345,-3\n";
        const LoadedTerrain loaded = loadText("survey.csv", scatteredRows(corner, 60) + faulty);

        // Euler's formula, for 60 points with 4 on the hull.
        QCOMPARE(loaded.terrain->mesh()->faces().size(), 2U * 60U - 4U - 2U);
        for (const glm::dvec2 place : {glm::dvec2(0.0), {5.0, 5.0}, {99.0, 0.5}, {33.3, 71.2}}) {
            VERIFY_NEAR(heightAt(loaded, {corner.x + place.x, corner.y + place.y}), place.x / 2.0 + place.y / 4.0,
                        1e-6);
        }
        QVERIFY(says(loaded.report.assumptions, "nodata", "-9999"));
        QVERIFY(says(loaded.report.warnings, "nodata", "1 point"));
        QVERIFY(says(loaded.report.warnings, "", "highest"));
    }

    void pointsScatteredOverWholeNumbersAreNoGrid()
    {
        QString text;
        for (int index = 0; index < 400; index += 3) {
            text += QString("%1 %2 %3\n").arg(index % 20).arg(index / 20).arg(index % 7);
        }
        QVERIFY(loadText("whole.xyz", text).terrain->mesh() != nullptr);
        QVERIFY(loadText("uneven.xyz", "0 0 1\n10 0 2\n13 0 3\n0 9 1\n10 9 2\n13 9 3\n").terrain->mesh() != nullptr);
        QCOMPARE(loadText("three.xyz", "0 0 1\n10 1 2\n3 9 3\n").terrain->mesh()->faces().size(), 1U);
    }

    void aTurnedGridHasNoSliversAlongItsRim()
    {
        QString text;
        for (int index = 0; index < 15 * 15; ++index) {
            const glm::dvec2 point = glm::dmat2(9.5534, 2.9552, -2.9552, 9.5534) * glm::dvec2(index % 15, index / 15);
            text += QString("%1 %2 %3\n").arg(point.x, 0, 'f', 2).arg(point.y, 0, 'f', 2).arg(index % 4);
        }
        const LoadedTerrain loaded = loadText("turned.xyz", text);
        QCOMPARE(loaded.terrain->mesh()->faces().size(), 2U * 14U * 14U);
        loaded.terrain->surface->forEachTriangle(
            loaded.terrain->surface->bounds(),
            [](FaceId, const Triangle& triangle) { QVERIFY(upwardNormal(triangle).z > 0.8); });
    }

    void aNumberIsReadToTheNearestDoubleOrNotAtAll()
    {
        QVERIFY(parseNumber("0.1") == 0.1 && parseNumber("9007199254740993") == 9007199254740992.0);
        QVERIFY(parseNumber("-0.00e999") == 0.0 && parseNumber("1e-310") == 1e-310);
        for (const char* word : {"", "-", ".", "1e", "0x10", " 1", "1e999", "-1e999", "1e-999", "0.01e-999"}) {
            QVERIFY2(!parseNumber(word) && !parseWrittenNumber(word), word);
        }

        std::string_view text = "-inf 2.5e1 1e999";
        QCOMPARE(takeNumber(text), -infinity);
        QCOMPARE(takeNumber(text), 25.0);
        QVERIFY(!takeNumber(text) && text == "1e999");
    }

    void numbersAreReadAsPeopleWriteThem()
    {
        QCOMPARE(parseWrittenNumber("\u22121\u202F234,5"), -1234.5);
        QCOMPARE(parseWrittenNumber("+1'234.5"), 1234.5);
        QCOMPARE(parseWrittenNumber("1.5D+2"), 150.0);
        QCOMPARE(parseWrittenNumber("1,234", DecimalMark::Point), 1234.0);
        QCOMPARE(parseWrittenNumber("1,234", DecimalMark::Comma), 1.234);
        for (const char* word : {"", "-", "1,2,3", "12.5.2024", "1x", "--1"}) {
            QCOMPARE(parseWrittenNumber(word), std::nullopt);
        }
        QCOMPARE(cleanText("\x80 a\r\r\nb\rc"), "€ a\nb\nc");
    }
};

/// The C library's setlocale never frees its copy of LOCPATH.
extern "C" const char* __lsan_default_suppressions()  // NOLINT(readability-identifier-naming)
{
    return "leak:argz_add_sep\n";
}

QTEST_GUILESS_MAIN(TextTest)
#include "text_test.moc"
