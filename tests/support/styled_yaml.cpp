#include "tests/support/styled_yaml.h"

#include "tests/support/property.h"

#include <fmt/core.h>

#include <array>

namespace waywright {

namespace {

class StyledYamlWriter {
public:
    explicit StyledYamlWriter(Random& random) : m_random(random) {}

    std::string document() { return pickFrom(m_starts, m_random) + block(0, false, 4) + "\n"; }

private:
    template <typename Write>
    std::string perhapsAnchored(const Write& write)
    {
        const int choice = m_random.between(0, 7);
        if (choice == 0 && m_anchors > 0)
            return fmt::format(" *a{}", m_random.between(1, m_anchors));
        const std::string value = write();
        return choice > 2 ? value : fmt::format(" &a{}{}", ++m_anchors, value);
    }

    std::string block(std::size_t column, bool isList, int depth)
    {
        std::string text;
        for (int left = m_random.between(1, 3); left > 0; --left) {
            text += pickFrom(m_lineEnds, m_random) + std::string(column, ' ');
            text += isList ? "-" : fmt::format("key{}:", left);
            text += perhapsAnchored([&] { return blockValue(column, isList, depth - 1); });
        }
        return text;
    }

    std::string blockValue(std::size_t column, bool isInList, int depth)
    {
        // yaml-cpp 0.7 wants the text of a list item to stand right of its anchor.
        const std::string nextLine = "\n" + std::string(column + (isInList ? 3 : 1), ' ');
        switch (m_random.between(depth > 0 ? 0 : 3, 7)) {
        case 0: {
            const std::string map = block(column + 2, false, depth);
            return isInList && m_random.between(0, 1) == 0 ? " " + map.substr(map.find("key")) : map;
        }
        case 1: return block(column + (isInList ? 1 : m_random.between(0, 2)), true, depth);
        case 2: return flow(nextLine, depth);
        case 3: return " |" + nextLine + "- [[[ '" + nextLine + "a: &a1 {";
        case 4: return " it's [[[ *a1" + nextLine + "- \"{{{";
        case 5: return "";
        default: return pickFrom(m_scalars, m_random);
        }
    }

    std::string flow(const std::string& nextLine, int depth)
    {
        if (depth == 0 || m_random.between(0, 3) == 0)
            return pickFrom(m_scalars, m_random);
        const bool isList = m_random.between(0, 1) == 0;
        std::string text = isList ? pickFrom(m_listStarts, m_random) : " {";
        for (int left = m_random.between(0, 3); left > 0; --left) {
            if (!isList || m_random.between(0, 3) == 0)
                text += fmt::format(" \"k{}\":", left);
            text += perhapsAnchored([&] { return flow(nextLine, depth - 1); });
            if (left > 1)
                text += m_random.between(0, 3) == 0 ? ", # ]]" + nextLine : ",";
        }
        return text + (isList ? "]" : "}");
    }

    Random& m_random;
    int m_anchors = 0;
    std::array<std::string, 3> m_starts{"", "---", "%YAML 1.2\n---"};
    std::array<std::string, 3> m_listStarts{" [", " !Path [", " !<tag:yaml.org,2002:seq> ["};
    std::array<std::string, 3> m_lineEnds{"\n", "\n\n", " # [[[ it's\n"};
    std::array<std::string, 6> m_scalars{" 1", " ~", " a:b#c", " 'it''s [[['", R"( "\"{{{\\")", " two words"};
};

} // namespace

std::string randomStyledYaml(Random& random)
{
    return StyledYamlWriter(random).document();
}

} // namespace waywright
