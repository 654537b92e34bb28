#pragma once

#include "core/base/data.h"

#include <unordered_map>

namespace waywright {

/// The comments of one entry. All but `beside` and `inner` are whole lines, each with a line end in front.
struct EntryComments {
    std::string loose;  ///< The lines above it, up to the last blank one. They outlive the entry.
    std::string above;  ///< Those between that one and the entry.
    std::string beside; ///< The rest of its last line.
    std::string below;  ///< Those that follow it and are indented more.
    std::string inner;  ///< Between its key and its value, or after a `|`.

    [[nodiscard]] std::string all() const { return loose + above + '\n' + inner + '\n' + beside + below; }
};

/// A text, and the entry that each of its comments belongs to.
class CommentedText {
public:
    /// `root` is the layout of `text`. Both must outlive this.
    CommentedText(std::string_view text, const Data& root);

    [[nodiscard]] std::string_view text() const { return m_text; }
    [[nodiscard]] std::string between(std::size_t begin, std::size_t end) const;
    [[nodiscard]] const EntryComments& commentsOf(const Data& entry) const;

    /// Whether the entry, or anything in it, has a comment.
    [[nodiscard]] bool isCommented(const Data& entry) const;

    /// Whether a collection's first entry is on the line of the collection's own dash.
    [[nodiscard]] bool startsOnItsLine(const Data& collection) const;

private:
    void sortOut(const Data& collection, bool isRoot);
    void sortOutLines(const std::string& lines, const Data* before, const Data& after);
    void sortOutInBrackets(const std::string& gap, const Data* before, const Data* after);

    std::string_view m_text;
    std::unordered_map<const Data*, EntryComments> m_comments;
};

/// The comments in text that holds no scalar, each on a line of its own at `column`.
std::string commentLinesIn(std::string_view gap, std::size_t column);

/// Moves every line but the first to the right, or to the left as far as it has spaces.
std::string shiftedLines(std::string_view text, std::ptrdiff_t columns);

} // namespace waywright
