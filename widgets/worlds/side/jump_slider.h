#pragma once

#include <QWidget>

class QLabel;
class QSlider;

namespace waywright {

class Document;
class SearchSession;

/// Chooses the agent of the reach and the path, and sets its jump height. One drag is one undo step.
class JumpSlider : public QWidget {
public:
    JumpSlider(Document& document, SearchSession& search);

private:
    void present();

    const SearchSession& m_search;
    QSlider* m_slider;
    QLabel* m_value;
    int m_gesture = 0;
};

} // namespace waywright
