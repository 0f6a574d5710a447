#include "ui/docks/properties_dock.h"

#include "core/cloud/placed_cloud.h"
#include "core/support/text.h"
#include "ui/docks/settings_form.h"
#include "ui/document/document.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/folding_section.h"
#include "ui/widgets/panel_controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

#include <algorithm>

namespace fellwalk {
namespace {

/// The table's order, but how the terrain was read and how its points look come first, next to what was read.
std::vector<SettingGroup> groupsInOrder()
{
    std::vector<SettingGroup> groups{SettingGroup::Random, SettingGroup::Import, SettingGroup::Points};
    for (const Setting& setting : settingsTable()) {
        if (std::ranges::count(groups, setting.group) == 0) {
            groups.push_back(setting.group);
        }
    }
    return groups;
}

QString countText(std::size_t count)
{
    return toQt(formatCount(count));
}

QString summaryOf(const Terrain& terrain, const LoadReport& report)
{
    // A terrain that was made and not read is named after its kind already.
    QStringList lines{report.files.empty() ? QString() : toQt(report.format), toQt(report.crsName)};
    if (const HeightLattice* grid = terrain.surface->lattice()) {
        const glm::dvec2 cell = grid->layout().cellSize();
        QStringList spacings{lengthText(cell.x), lengthText(cell.y)};
        spacings.removeDuplicates();
        lines
            << QString("%1 × %2 samples, %3 apart").arg(grid->columns()).arg(grid->rows()).arg(spacings.join(" and "));
    } else if (const std::optional<IndexedTriangles> mesh = terrain.surface->indexedTriangles()) {
        lines << countText(mesh->faces.size()) + " triangles";
    }
    if (terrain.points) {
        lines << countText(terrain.points->count()) + " points";
    }
    if (!terrain.surface->isEndless()) {
        const Box bounds = terrain.surface->bounds();
        lines << distanceText(bounds.size().x) + " by " + distanceText(bounds.size().y);
        lines << "Heights from " + roundedText(bounds.low.z, 1) + " to " + roundedText(bounds.high.z, 1) + " m";
    }

    lines += remarksOn({}, report).filter("⚠");
    lines.removeAll({});
    lines.removeDuplicates();
    return lines.join('\n');
}

/// What was assumed that no control can change. It may be long, so it stays folded below the controls.
QString notesOf(const LoadReport& report)
{
    QStringList lines = remarksOn({}, report);
    lines.removeIf([](const QString& line) { return line.contains("⚠"); });
    return lines.join("\n\n");
}

}  // namespace

PropertiesDock::PropertiesDock(Document& document)
    : QDockWidget("Properties"),
      m_document(document),
      m_name(plainLabel("Nothing is open")),
      m_summary(asideLabel()),
      m_notes(asideLabel()),
      m_notesSection(new FoldingSection("Notes", m_notes, FoldingSection::Start::Folded))
{
    setObjectName("properties-dock");
    m_name->setObjectName("terrain-name");
    m_name->setProperty("role", "title");
    m_name->setContentsMargins(10, 8, 8, 2);
    m_summary->setObjectName("terrain-summary");
    m_summary->setContentsMargins(10, 0, 8, 8);
    m_notes->setObjectName("terrain-notes");
    m_notesSection->hide();

    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(0, 0, 0, 8);
    column->setSpacing(0);
    column->addWidget(m_name);
    column->addWidget(m_summary);
    int widestForm = 0;
    for (const SettingGroup group : groupsInOrder()) {
        const auto start = group == SettingGroup::Motion ? FoldingSection::Start::Open : FoldingSection::Start::Folded;
        auto* form = new SettingsForm(settingsOf(group), document);
        m_groups.push_back({group, new FoldingSection(toQt(titleOf(group)), form, start), form});
        column->addWidget(m_groups.back().section);
        if (group == SettingGroup::Import) {
            column->addWidget(m_notesSection);
        }
        widestForm = std::max(widestForm, form->minimumSizeHint().width());
    }

    auto* reset = new QToolButton;
    reset->setText("Reset Settings");
    reset->setObjectName("reset-settings");
    reset->setToolTip("Puts back the defaults. Your place and the import choices stay.");
    connect(reset, &QToolButton::clicked, &document.settingsModel(), &SettingsModel::reset);
    column->addSpacing(8);
    column->addWidget(reset, 0, Qt::AlignHCenter);
    column->addStretch();

    QScrollArea* scroll = scrollAreaFor(panel);
    scroll->setMinimumWidth(widestForm + 2 * fontMetrics().height());
    setWidget(scroll);
    keepFocusInView(*panel);

    connect(&document, &Document::opened, this, [this, scroll] {
        displayTerrain();
        for (const Group& group : m_groups) {
            group.section->settle();
        }
        scroll->ensureVisible(0, 0);
    });
    connect(&document, &Document::terrainChanged, this, &PropertiesDock::displayTerrain);
    connect(&document, &Document::layersPlaced, this, &PropertiesDock::showSections);
}

void PropertiesDock::displayTerrain()
{
    m_name->setText(toQt(m_document.terrain().name));
    m_summary->setText(summaryOf(m_document.terrain(), m_document.report()));
    m_notes->setText(notesOf(m_document.report()));
    m_notesSection->setVisible(!m_notes->text().isEmpty());
    for (const Group& group : m_groups) {
        const int remarks = group.form->displayReport(m_document.report());
        const QString note = remarks == 1 ? "1 note" : QString("%1 notes").arg(remarks);
        group.section->callAttention(remarks > 0 ? note : QString());
    }
    showSections();
}

void PropertiesDock::showSections()
{
    const bool hasCloud = !shownClouds(m_document.world()).empty();
    for (const Group& group : m_groups) {
        group.section->setVisible(group.form->hasRows() && (group.kind != SettingGroup::Points || hasCloud));
    }
}

}  // namespace fellwalk
