// Errors and warnings: where, why, and what would work.
#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace fabricbom::core {

/// A file or a command-line argument, kept so that an error can quote it.
struct Source {
  enum class Kind {
    file,
    argument,
    recipe,
    upload,  ///< from the planner's page; it can name only the files that came with it
  };
  std::string name;
  std::string text;
  Kind kind = Kind::file;
  std::string attachments;  ///< of an upload: the folder of those files, if it has any
};

/// Line and column count from 1; 0 means the source as a whole. No source: the value is a default.
struct Place {
  std::shared_ptr<const Source> source;
  int line = 0;
  int column = 0;
};

struct Diagnostic {
  Place place;
  std::string code;
  std::string message;
  std::vector<std::string> help;
};

/// A valid result that may not be what the user takes it for.
struct Warning {
  std::string code;
  std::string message;
  bool is_note = false;  ///< it only tells what was done, such as a rounding, and asks for no action

  [[nodiscard]] const char* level() const { return is_note ? "note" : "warning"; }
};
using Warnings = std::vector<Warning>;

inline Warning make_note(std::string code, std::string message) { return {std::move(code), std::move(message), true}; }

enum class Fault {
  cannot_build,  ///< a valid question whose answer is no
  bad_input,     ///< bad usage, bad input or an I/O error
};

/// Why there is no result. `what()` is the whole report, ready to print.
class Failure : public std::exception {
 public:
  Failure(Fault fault, std::vector<Diagnostic> diagnostics);

  [[nodiscard]] Fault fault() const { return fault_; }
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  [[nodiscard]] const char* what() const noexcept override { return report_.c_str(); }

 private:
  Fault fault_;
  std::vector<Diagnostic> diagnostics_;
  std::string report_;
};

/// The input is wrong.
[[noreturn]] void reject(const Place& place, std::string code, std::string message, std::string help);
/// The input is understood, but what it asks for cannot be built.
[[noreturn]] void refuse(const Place& place, std::string code, std::string message, std::string help);

/// "site.yaml:14", for a message that points at a second place.
std::string to_text(const Place& place);

/// What a step gave, or else why it failed.
template <class Value>
struct Expected : std::optional<Value> {
  std::optional<Failure> failure;

  [[nodiscard]] const Diagnostic& cause() const { return failure.value().diagnostics().front(); }
};

/// For a step that may well fail, as when a search asks whether a design fits. One that returns nothing gives `true`.
template <class Step>
auto attempt(const Step& step) {
  if constexpr (std::is_void_v<decltype(step())>) {
    return attempt([&step] { return step(), true; });
  } else {
    using Result = Expected<decltype(step())>;
    try {
      return Result{{step()}};
    } catch (const Failure& failure) {
      return Result{{}, failure};
    }
  }
}

/// Gathers input errors, so that one run reports all that it can see.
class Errors {
 public:
  template <class Step>
  void attempt(Step&& step) {
    try {
      step();
    } catch (const Failure& failure) {
      found_.insert(found_.end(), failure.diagnostics().begin(), failure.diagnostics().end());
    }
  }
  void add(Diagnostic diagnostic) { found_.push_back(std::move(diagnostic)); }
  [[nodiscard]] bool any() const { return !found_.empty(); }
  /// Past this many, a reader of long tables stops, as the cause is then seldom in single rows.
  [[nodiscard]] bool is_full() const { return found_.size() >= 1'000; }
  /// Throws what was gathered, in the order of the text.
  void throw_if_any(Fault fault = Fault::bad_input);

 private:
  std::vector<Diagnostic> found_;
};

}  // namespace fabricbom::core
