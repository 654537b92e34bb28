#pragma once

#include <QLineEdit>

#include <functional>
#include <optional>

class QCompleter;
class QLabel;

namespace waywright {

struct TextFault {
    std::string message;
    std::size_t offset = 0; ///< In bytes of UTF-8.
};

struct TextRules {
    QString placeholder;
    std::function<std::optional<TextFault>(const std::string&)> check;
    bool refusesFaults =
        false;         ///< As for names. Otherwise text is kept with its fault, which Problems then lists.
    QStringList words; ///< Offered as a word is typed.
    /// Rich text to show while the cursor is so many bytes into a text; or nothing.
    std::function<QString(const std::string&, std::size_t cursor)> hint;
};

/// A field commits when it loses the focus, which a shortcut does not take. Call this before acting on one.
void commitTyping();

/// A line of text that is checked as it is typed, and committed by Enter or by leaving it.
class TextField : public QWidget {
public:
    explicit TextField(QWidget* parent = nullptr);

    /// What the designer is in the middle of typing is left alone, unless `isAnotherValue`.
    void present(const std::string& value, TextRules rules, std::function<void(const std::string&)> commit,
                 bool isAnotherValue);

    [[nodiscard]] QLineEdit& line() const { return *m_line; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] std::string typed() const { return m_line->text().trimmed().toStdString(); }
    [[nodiscard]] int startOfWord() const;
    void showFault();
    void showHint();
    void offerWords();
    void insertWord(const QString& word);
    void commit();

    QLineEdit* m_line;
    QLabel* m_fault;
    QLabel* m_hint = nullptr;
    QCompleter* m_completer = nullptr;
    std::string m_value;
    TextRules m_rules;
    std::function<void(const std::string&)> m_commit;
};

} // namespace waywright
