#pragma once

#include <QScrollArea>

class QButtonGroup;
class QCheckBox;
class QLabel;

namespace waywright {

class AuditSection;
class Document;
class Form;
class MeshSession;

/// The navmesh's stages, its settings and counts, and its audit.
class NavmeshPanel : public QScrollArea {
public:
    NavmeshPanel(Document& document, MeshSession& session, QWidget* parent = nullptr);

    [[nodiscard]] AuditSection& audit() const { return *m_audit; }

    /// The map shows the mesh while the panel is in front, or else if the designer keeps it there.
    void setInFront(bool isInFront);
    [[nodiscard]] bool isInFront() const { return m_isInFront; }

private:
    QLayout* buildStages();
    QLayout* buildFills();

    void refresh();
    void presentSettings();
    void presentOtherNavigation();
    void presentWaiting();

    Document& m_document;
    MeshSession& m_session;
    bool m_isInFront = false;
    Form* m_agent;
    QWidget* m_stageRows = new QWidget; ///< These two are only for voxels.
    QWidget* m_fillRows = new QWidget;

    QButtonGroup* m_stages;
    QLabel* m_meaning;
    QCheckBox* m_leftOut;
    QCheckBox* m_keeps;
    QButtonGroup* m_fills;
    Form* m_settings;
    AuditSection* m_audit;
};

} // namespace waywright
