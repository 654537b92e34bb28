#include "core/base/text.h"
#include "core/behavior/checks/warnings.h"
#include "core/behavior/compiler.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/tokens.h"
#include "core/debugger/trial.h"
#include "core/exchange/opening.h"
#include "core/formats/behaviors/behavior_format.h"
#include "core/formats/behaviors/query_format.h"
#include "core/formats/behaviors/settings_format.h"
#include "core/formats/levels/level_format.h"
#include "core/formats/recordings/recording_format.h"
#include "core/project/patching/yaml_patcher.h"
#include "core/project/project_checks.h"
#include "core/project/scenario_format.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/storage/files/text_file.h"
#include "core/storage/yaml/yaml_parser.h"
#include "core/storage/yaml/yaml_writer.h"
#include "core/worlds/planet/planet_ground.h"
#include "tests/fuzz/targets/fuzz_targets.h"

namespace waywright {

namespace {

const std::string fuzzedFile = "fuzzed.yaml";

Result<Data> treeOfBytes(std::string_view bytes)
{
    return decodeText(bytes, fuzzedFile).and_then([](const DecodedText& decoded) {
        return parseYaml(decoded.text, fuzzedFile);
    });
}

/// Whatever is read must save as a file that opens again, and means the same.
template <typename Read, typename Write>
auto readAndSaved(std::string_view bytes, const std::string& name, Read read, Write write)
{
    const auto modelIn = [&](std::string_view text) {
        return treeOfBytes(text).and_then([&](const Data& root) {
            return readFields(root, fuzzedFile, [&](const Field& field) { return read(field, name); });
        });
    };
    auto model = modelIn(bytes);
    if (model) {
        const Data written = write(*model, newDocument());
        const std::string saved = writeYaml(written);
        const auto again = modelIn(saved);
        promise(again.has_value(), again ? "" : again.error().toString() + " in what was saved:\n" + saved);
        promise(write(*again, newDocument()) == written, "this reads back as something else:\n" + saved);
    }
    return model;
}

void tickAFewTimes(const std::shared_ptr<const Program>& program, const Project& project)
{
    if (!program)
        return;
    Trial trial(program, project);
    for (int tick = 0; tick < 3; ++tick)
        trial.step();
}

} // namespace

/// A document, and what to patch it into.
bool fuzzYaml(std::string_view input)
{
    const std::vector<std::string> files = filesInInput(input, 2);
    const auto decoded = decodeText(files[0], fuzzedFile);
    if (!decoded)
        return false;
    const auto again = decodeText(encodeText(decoded->text, decoded->encoding), fuzzedFile);
    promise(again && again->text == decoded->text, "the text changes when it is encoded again");

    std::ignore = checkYamlLimits(decoded->text, fuzzedFile, {});
    const auto tree = parseYaml(decoded->text, fuzzedFile);
    if (!tree || tree->kind != Data::Kind::Map)
        return false;
    promise(treeOfBytes(writeYaml(*tree)) == *tree,
            "this reads back as something else:\n" + writeYaml(*tree));

    Data wanted = treeOfBytes(files[1]).value_or(Data());
    if (wanted.kind != Data::Kind::Map) {
        // Some value that the input's length picks.
        wanted = *tree;
        Data* changed = &wanted;
        for (std::size_t choice = input.size(); !changed->children.empty(); choice /= 2)
            changed = &changed->children[choice % changed->children.size()];
        *changed = changed == &wanted ? Data::map()
                                      : Data{.kind = Data::Kind::Scalar, .key = changed->key, .text = "new"};
    }
    const std::string patched = patchYaml(decoded->text, wanted, [](const Data& parsed) { return parsed; });
    promise(treeOfBytes(patched) == wanted, "this patch means something else:\n" + patched);
    return true;
}

/// A behavior, the project's settings, the behavior `base`, the library state `shared`, and the query `pick`.
bool fuzzBehavior(std::string_view input)
{
    const std::vector<std::string> files = filesInInput(input, 5);
    const auto settingsIn = [](const Field& root, const std::string& /*name*/) { return readSettings(root); };
    Project project{.settings =
                        readAndSaved(files[1], {}, settingsIn, writeSettings).value_or(ProjectSettings())};
    if (auto base = readAndSaved(files[2], "base", readBehavior, writeBehavior))
        project.put(std::move(*base));
    if (const auto shared = readAndSaved(files[3], "shared", readLibraryState, writeLibraryState))
        project.library.states[shared->state.name] = std::make_shared<LibraryState>(*shared);
    if (auto query = readAndSaved(files[4], "pick", readQuery, writeQuery))
        project.put(std::move(*query));
    const auto behavior = readAndSaved(files[0], "fuzzed", readBehavior, writeBehavior);
    if (!behavior)
        return false;
    project.put(*behavior);
    Problems problems = checkProject(project);
    if (firstError(problems) != nullptr)
        return false;
    tickAFewTimes(compile(resolve(*behavior, project.library, problems), vocabularyOf(project),
                          project.settings.tickRate, problems),
                  project);
    return true;
}

/// A level of any kind without its ground, or an export's `game.yaml`.
bool fuzzLevel(std::string_view input)
{
    if (input.find("\nlevels:") != std::string_view::npos)
        return openPath(writeFuzzFile("export/game.yaml", input), OpenScope::WholeProject).has_value();
    const auto file = readAndSaved(input, "fuzzed", readLevel, writeLevel);
    if (file && !isPlanet(file->level)) {
        Project project;
        project.put(file->level);
        checkProject(project);
    }
    return file.has_value();
}

/// A scenario or a recording.
bool fuzzRun(std::string_view input)
{
    if (const Path file = writeFuzzFile("recording.yaml", input); looksLikeRecording(file))
        return loadRecording(file).has_value();
    Project project;
    project.put(Level{.name = "yard", .spawns = {{.name = "player"}, {.name = "Ada"}}});
    const auto scenario = readAndSaved(
        input, "fuzzed",
        [&](const Field& root, const std::string& name) { return readScenarioIn(project, root, name); },
        writeScenario);
    if (scenario) {
        project.put(*scenario);
        checkProject(project);
    }
    return scenario.has_value();
}

/// A condition, which is compiled, examined and evaluated; or a value as the command line takes it.
bool fuzzExpression(std::string_view input)
{
    const std::string text(input);
    promise(replaceNames(text, [](std::string_view name) { return std::string(name); }) == text,
            "the tokens do not add up to the text");
    for (const Type type : {Type::Number, Type::Boolean, Type::Text, Type::Position, Type::Entity})
        std::ignore = parseLiteral(text, type);
    if (const auto number = parseNumber(text))
        promise(parseNumber(formatNumber(*number)) == number, "the number reads back as another");

    Behavior behavior{.name = "fuzzed",
                      .variables = {{"n", 2.0},
                                    {"m", -0.5},
                                    {"b", true},
                                    {"t", std::string("word")},
                                    {"p", glm::dvec3(1, 2, 3)},
                                    {"e", EntityName{"player"}}}};
    behavior.global.initial = {"here"};
    for (const auto& [name, other] : {std::pair("here", "there"), {"there", "here"}})
        behavior.global.states.push_back({.name = name, .transitions = {{.to = {other}, .when = {text}}}});
    Problems problems;
    const auto program = compile(behavior, standardVocabulary(), 30, problems);
    if (program)
        warnOfConditions(behavior, *program, standardVocabulary(), problems);
    tickAFewTimes(program, {});
    return program != nullptr;
}

} // namespace waywright
