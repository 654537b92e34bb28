#pragma once

#include "core/playtest/survey.h"
#include "core/playtest/variable_sweep.h"

namespace waywright {

/// Any question of the playtester's, in a form that can be asked again after an edit.
struct Inquiry {
    enum class Kind : std::uint8_t { Survey, Playtest, Sweep };

    Kind kind = Kind::Survey;
    Scenario scenario; ///< Of a survey, only its level counts.
    PlaytestOptions options;
    int ways =
        1; ///< How many searches a playtest makes, each with the next seed. It ends at one that finds none.
    SweepOptions sweep;
};

struct InquiryAnswer {
    struct Entry {
        enum class Tone : std::uint8_t { Good, Bad, Example };

        std::string title;
        Find find;
        Tone tone = Tone::Good;
    };

    std::string summary;
    std::string change; ///< Since the answer before, if there was one.
    std::vector<Entry> entries;
    std::vector<std::string> untaken;
    Tracks tracks;
    SweepResult sweep;
};

/// `before` is the last answer to the same inquiry, or null; what that found is tried first. `onNews` is
/// given the answer so far, now and then, on the caller's thread.
Result<InquiryAnswer> answerInquiry(const Project& project, const Inquiry& inquiry,
                                    const InquiryAnswer* before, NavigatorCache& navigators,
                                    Progress* progress,
                                    const std::function<void(const InquiryAnswer&)>& onNews = {});

} // namespace waywright
