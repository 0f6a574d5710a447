#pragma once

#include "core/simulation/settings_table.h"

#include <QDockWidget>

#include <vector>

class QLabel;

namespace fellwalk {

class Document;
class FoldingSection;
class SettingsForm;

/// What was loaded, and a control for every row of the settings table.
class PropertiesDock : public QDockWidget {
    Q_OBJECT

public:
    explicit PropertiesDock(Document& document);

private:
    struct Group {
        SettingGroup kind;
        FoldingSection* section;
        SettingsForm* form;
    };

    void displayTerrain();
    void showSections();

    const Document& m_document;
    QLabel* m_name;
    QLabel* m_summary;
    QLabel* m_notes;
    FoldingSection* m_notesSection;
    std::vector<Group> m_groups;
};

}  // namespace fellwalk
