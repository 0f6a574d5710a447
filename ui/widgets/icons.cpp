#include "ui/widgets/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>

#include <algorithm>

namespace fellwalk {
namespace {

// Glyphs are drawn on a square of this side, with y downward.
constexpr double side = 24.0;

struct Ring {
    QPointF centre;
    double width = 0.0;
    double height = width;
};

QPainterPath drawing(std::initializer_list<std::initializer_list<QPointF>> lines,
                     std::initializer_list<Ring> rings = {})
{
    QPainterPath path;
    for (const std::initializer_list<QPointF>& line : lines) {
        path.addPolygon(QList<QPointF>(line));
    }
    for (const Ring& ring : rings) {
        path.addEllipse(ring.centre, ring.width / 2.0, ring.height / 2.0);
    }
    return path;
}

QPainterPath pathOf(Glyph glyph)
{
    switch (glyph) {
    case Glyph::Open:
        return drawing(
            {{{19, 11}, {19, 7.5}, {11, 7.5}, {9, 5}, {3, 5}, {3, 19}, {19, 19}, {22, 11}, {6, 11}, {3, 19}}});
    case Glyph::Walk:
        return drawing({{{7, 13}, {8, 10}, {12.5, 8.5}, {15, 12}, {18, 13}},
                        {{12.5, 8.5}, {11, 14.5}, {14.5, 17.5}, {15, 22}},
                        {{11, 14.5}, {10, 18}, {7, 21.5}}},
                       {{{13.5, 4}, 3.4}});
    case Glyph::Fly:
        return drawing({{{6, 6}, {18, 18}}, {{18, 6}, {6, 18}}},
                       {{{6, 6}, 7}, {{18, 6}, 7}, {{6, 18}, 7}, {{18, 18}, 7}});
    case Glyph::Aircraft:
        return drawing({{{12, 2.5}, {12, 19}}, {{2.5, 14}, {12, 8.5}, {21.5, 14}}, {{8, 21.5}, {12, 19}, {16, 21.5}}});
    case Glyph::Triangle:
        return drawing({{{3, 20}, {21, 20}, {12, 3.5}, {3, 20}}}, {{{12, 14.5}, 2}});
    case Glyph::Lean:
        return drawing({{{3, 20}, {21, 20}, {21, 11}, {3, 20}}, {{13, 15}, {7.5, 4}}, {{6, 8.5}, {7.5, 4}, {12, 5.5}}});
    case Glyph::ThirdPerson:
        return drawing({{{4.5, 21}, {5.5, 17}, {9, 15}, {15, 15}, {18.5, 17}, {19.5, 21}}}, {{{12, 7.5}, 8}});
    case Glyph::Overview:
        return drawing({{{2, 19}, {9, 6}, {13.5, 14}, {16.5, 10}, {22, 19}, {2, 19}}});
    case Glyph::Tree:
        return drawing({{{12, 2.5}, {6.5, 10}, {9.5, 10}, {4.5, 17}, {19.5, 17}, {14.5, 10}, {17.5, 10}, {12, 2.5}},
                        {{12, 17}, {12, 21.5}}});
    case Glyph::Map:
        return drawing({{{3, 6.5}, {9, 4}, {15, 6.5}, {21, 4}, {21, 17.5}, {15, 20}, {9, 17.5}, {3, 20}, {3, 6.5}},
                        {{9, 4}, {9, 17.5}},
                        {{15, 6.5}, {15, 20}}});
    case Glyph::Ruler:
        return drawing({{{2, 16}, {16, 2}, {22, 8}, {8, 22}, {2, 16}},
                        {{5.5, 12.5}, {8, 15}},
                        {{9, 9}, {11.5, 11.5}},
                        {{12.5, 5.5}, {15, 8}}});
    case Glyph::Eye:
        return drawing({}, {{{12, 12}, 20, 12}, {{12, 12}, 5}});
    case Glyph::Route:
        return drawing({{{6.5, 16.5}, {9, 9}, {15, 15}, {17.5, 7.5}}}, {{{5.5, 19}, 5}, {{18.5, 5}, 5}});
    case Glyph::Keys:
        return drawing({{{2, 12}, {22, 12}, {22, 19}, {2, 19}, {2, 12}}, {{8.7, 19}, {8.7, 5}, {15.3, 5}, {15.3, 19}}});
    case Glyph::Close:
        return drawing({{{6, 6}, {18, 18}}, {{18, 6}, {6, 18}}});
    case Glyph::Float:
        return drawing(
            {{{10, 6}, {5, 6}, {5, 19}, {18, 19}, {18, 14}}, {{11, 13}, {19, 5}}, {{14, 5}, {19, 5}, {19, 10}}});
    case Glyph::Tick:
        return drawing({{{6, 12.5}, {10.5, 17}, {18, 7.5}}});
    case Glyph::Folded:
        return drawing({{{9, 6}, {15, 12}, {9, 18}}});
    case Glyph::Unfolded:
        break;
    }
    return drawing({{{6, 9}, {12, 15}, {18, 9}}});
}

class GlyphEngine : public QIconEngine {
public:
    explicit GlyphEngine(Glyph glyph) : m_glyph(glyph) {}

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QPalette::ColorGroup group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QColor ink = QGuiApplication::palette().color(group, QPalette::WindowText);
        const double width = std::max(1.7, 1.3 * side / area.height());

        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(area.topLeft());
        painter->scale(area.height() / side, area.height() / side);
        painter->strokePath(pathOf(m_glyph), QPen(ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        painter.end();
        return picture;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new GlyphEngine(m_glyph); }

private:
    Glyph m_glyph;
};

}  // namespace

QIcon iconOf(Glyph glyph)
{
    return QIcon(new GlyphEngine(glyph));
}

}  // namespace fellwalk
