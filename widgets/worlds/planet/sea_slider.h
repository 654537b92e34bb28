#pragma once

#include <QWidget>

class QLabel;
class QSlider;

namespace waywright {

class Document;

/// Sets a planet's sea level, from its lowest ground to its highest. One drag is one undo step.
class SeaSlider : public QWidget {
public:
    explicit SeaSlider(Document& document);

private:
    void present();
    void apply(int steps);

    Document& m_document;
    QSlider* m_slider;
    QLabel* m_value;
    double m_step = 1; ///< A power of ten, so that the levels that it gives are round numbers.
    int m_gesture = 0;
};

} // namespace waywright
