#pragma once

#include "core/playtest/inquiry.h"
#include "widgets/document/jobs.h"

#include <QTimer>

namespace waywright {

class Document;

/// The question that the playtester was last put, and its answer so far.
class PlaytestSession : public QObject {
    Q_OBJECT

public:
    /// What the map draws of it.
    struct Shown {
        bool isInFront = false;
        bool visited = true;
        bool caught = true;
        bool routes = true;
    };

    explicit PlaytestSession(Document& document);

    void ask(Inquiry inquiry);
    /// Of the project as it is now, and says what has changed. `scenario` replaces the inquiry's, if set.
    void askAgain(const std::optional<Scenario>& scenario);
    void cancel() { m_job.cancel(); }

    [[nodiscard]] const std::optional<Inquiry>& inquiry() const { return m_inquiry; }
    [[nodiscard]] const InquiryAnswer& answer() const { return m_answer; }
    [[nodiscard]] bool isBusy() const { return m_job.isBusy(); }
    [[nodiscard]] double fraction() const { return m_job.fraction(); }
    /// Whether a level or a behavior has been edited since.
    [[nodiscard]] bool isStale() const;

    [[nodiscard]] const Shown& shown() const { return m_shown; }
    void show(bool Shown::*part, bool isShown);
    /// Whether the map has anything of it to draw.
    [[nodiscard]] bool isOnMap() const;

    /// Among the answer's entries, or -1.
    [[nodiscard]] int chosen() const { return m_chosen; }
    void choose(int entry);

Q_SIGNALS:
    void changed();
    void pictureChanged();

private:
    struct Mailbox;

    void start(const std::optional<InquiryAnswer>& before);
    void collectNews();
    void announce();

    Document& m_document;
    std::optional<Inquiry> m_inquiry;
    InquiryAnswer m_answer;
    std::optional<InquiryAnswer> m_lastWhole; ///< Neither cancelled nor refused.
    Project m_asked;
    Shown m_shown;
    int m_chosen = -1;
    std::shared_ptr<Mailbox> m_mailbox;
    QTimer m_timer;
    JobSlot m_job;
};

} // namespace waywright
