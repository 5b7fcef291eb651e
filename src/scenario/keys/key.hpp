// A row of the table of scenario keys. The reader, the saved form, the JSON Schema and the manual all come from it.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "catalog/read/library.hpp"
#include "formats/json/json.hpp"
#include "scenario/scenario.hpp"

namespace fabricbom::core::keys {

struct Reading {
  Library& library;          ///< generic hardware and services are added to its catalog
  const Scenario& scenario;  ///< as far as it has been read
  Currency currency;         ///< of a price that names none
  Errors& errors;
  Warnings& warnings;
};

struct Writing {
  const Catalog& catalog;
  const Scenario& scenario;
  bool fills_blanks =
      false;  ///< a key that is not set is written as its type's zero: `false`, 0, `1:1`, the first word
};

/// Gives the JSON Schema of a value. It is a function because reading a scenario never needs the schema.
using Form = std::function<Json()>;

/// How a kind of value is read, written so that it reads back, and described.
template <class Value>
struct Type {
  std::function<Value(const Node&, const Reading&)> read;
  std::function<Json(const Value&, const Writing&)> write;
  Form form;

  /// `reader` and `writer` may leave out their second parameter.
  template <class Reader, class Writer>
  Type(Reader reader, Writer writer, Form schema) : form(std::move(schema)) {
    if constexpr (std::is_invocable_v<Reader, const Node&, const Reading&>) {
      read = std::move(reader);
    } else {
      read = [reader](const Node& node, const Reading&) -> Value { return reader(node); };
    }
    if constexpr (std::is_invocable_v<Writer, const Value&, const Writing&>) {
      write = std::move(writer);
    } else {
      write = [writer](const Value& value, const Writing&) -> Json { return writer(value); };
    }
  }
};

/// A type that is tied to the place where its value is kept. A key with a structure of its own spells one out.
struct Binding {
  std::function<void(const Node&, const Reading&)> read;  ///< none: `read_scenario` reads the key in a later step
  std::function<Json(const Writing&)> write;              ///< none, or null: the saved form leaves the key out
  Form form;
};

/// The first stage of planning that a key decides. Prices, spares and analyses decide `none`.
enum class Stage { none, graph, floor, media, names, phases };

/// What a network must have for a key to have an effect. Each implies those before it.
enum class Needs { nothing, uplinks, spines, superspines };

struct Key;

/// The rows of one map, in the order of the saved form. They refer to the members of one object, which must outlive
/// them.
struct Keys : std::vector<Key> {
  Keys() = default;
  /// Leaves out the rows whose `only_if` is false, and puts the rows of each `group` in its place.
  Keys(std::initializer_list<Key> rows);
};

struct Key {
  std::string_view name;
  std::string_view help;   ///< one line of the manual's Markdown
  std::string_view usual;  ///< the default in words, where the member's initial value does not say it
  Binding value;
  Keys section;  ///< in place of `value`

  std::optional<Stage> stage;  ///< none: that of the key above
  Needs needed = Needs::nothing;
  std::vector<std::string_view> rivals;
  std::string_view rivalry;
  std::string_view partner;
  std::string_view named_kind;
  Json blank;
  bool exists = true;
  bool is_required = false;
  bool is_early = false;
  bool is_saved = true;

  // Of a member that is a Setting.
  std::optional<Place> given_at;  ///< where the user, and not a recipe, had set it when the row was made
  std::function<void()> unset;

  Key(std::string_view key, Binding binding, std::string_view meaning, std::string_view by_default = {});
  Key(std::string_view key, Keys keys, std::string_view meaning, std::string_view by_default = {});

  /// `member` is a Value, a std::optional of one or a Setting of one. The saved form leaves out a Value that is an
  /// empty text or list, and the other two unless they are set.
  template <class Member, class Value>
  Key(std::string_view key, Member& member, Type<Value> type, std::string_view meaning,
      std::string_view by_default = {})
      : Key(key, Binding{{}, {}, std::move(type.form)}, meaning, by_default) {
    constexpr bool is_setting = std::is_same_v<Member, Setting<Value>>;
    value.read = [&member, read = std::move(type.read)](const Node& node, const Reading& reading) {
      if constexpr (is_setting) {
        member = {read(node, reading), node.place};
      } else {
        member = read(node, reading);
      }
    };
    value.write = [&member, write = std::move(type.write)](const Writing& writing) {
      if constexpr (std::is_same_v<Member, Value>) {
        return unless_empty(write(member, writing));
      } else {
        return member || writing.fills_blanks ? write(member.value_or(Value{}), writing) : Json();
      }
    };
    if constexpr (is_setting) {
      if (member.by_user()) given_at = member.place;
      unset = [&member] { member = {}; };
    }
  }

  Key&& decides(Stage first) &&;
  Key&& needs(Needs part) &&;
  /// Its value is the name of a `folder`, of a `sheet`, or of an entry of this kind in the catalog. The form offers
  /// those.
  Key&& names(std::string_view kind) &&;
  /// Conflicts with these keys of the same map. `why` ends the error: "each gives the size".
  Key&& instead_of(std::vector<std::string_view> others, std::string_view why) &&;
  /// Where this key is given, that one of the same map is required.
  Key&& along_with(std::string_view other) &&;
  Key&& required(bool holds = true) &&;
  /// Otherwise there is no such key here.
  Key&& only_if(bool holds) &&;
  /// It is read before the other keys of its map, which depend on it.
  Key&& read_first() &&;
  Key&& saved_if(bool holds) &&;
  /// What the saved form has where it would leave the key out.
  Key&& blank_saved_as(Json saved) &&;

  static Json unless_empty(Json json);
};

/// Several rows as one, to be shared by tables. They all take its `only_if`, `saved_if` and `decides`.
Key group(Keys keys);

/// Sets the members whose keys are given, and leaves the others as they are. Errors are gathered in `reading`.
void read_keys(Fields& fields, const Keys& keys, const Reading& reading);
void read_keys(const Node& node, const Keys& keys, const Reading& reading);
/// The same, but it throws its errors, for a value that is of no use in part.
void read_or_reject(const Node& node, const Keys& keys, const Reading& reading);

/// Null if no key has anything to write.
Json write_keys(const Keys& keys, const Writing& writing);

/// The JSON Schema of a map of these keys, which must be those of an object with its initial values. Beside its
/// `description`, each property has an `x-default`, and an `x-stage`, `x-names` and `x-rivals` if its row has them.
Json form_of(const Keys& keys);

}  // namespace fabricbom::core::keys
