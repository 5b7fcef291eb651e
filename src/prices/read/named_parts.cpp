#include "prices/read/named_parts.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <utility>
#include "catalog/stand_ins.hpp"

namespace fabricbom::core {
namespace {

bool is_media(Category category) { return category == Category::module || is_cable(category); }

class NamedParts {
 public:
  NamedParts(const ItemRow& row, const Glossary& glossary, DeclaredParts declared, Statement& said, Offering& offering)
      : row_(row),
        glossary_(glossary),
        catalog_(glossary.catalog()),
        declared_(std::move(declared.parts)),
        makers_part_(declared.by_maker),
        said_(said),
        offering_(offering) {}

  void settle() {
    read_named_parts();
    if (offering_.part.valid()) check_against_number();
  }

 private:
  void query(std::string reason) { offering_.queries.push_back({std::move(reason)}); }

  void read_named_parts() {
    const Specification said = settled(said_, catalog_);
    const bool says_media = said.category ? is_media(*said.category) : said_.cable;
    for (const NamedPart& named : std::exchange(said_.parts, {})) {
      const Part& part = catalog_.parts[named.part];
      const bool is_host = !is_media(part.category) && (says_media || named.after_for);
      if (is_host && part.maker != generic_maker && std::ranges::count(said_.spec.hosts, part.maker) == 0)
        said_.spec.hosts.push_back(part.maker);
      // A fiber may name the module that it suits, and a module its fiber.
      const bool is_mate = named.after_for && said_.spec.category != part.category && said.category != part.category;
      if (is_host || is_mate || named.part == offering_.part) continue;
      if (offering_.sku.empty() && !said_.compatible && offering_.by_specification) {
        std::tie(offering_.sku, offering_.part) = std::pair(named.written, named.part);
      } else if (offering_.part.valid() && !said_.compatible) {
        query(fmt::format("its description names another part, {}", named.written));
      } else {
        declared_.push_back(named.part);
        named_in_text_ = true;
      }
    }
    // A third party may sell its own part under a number such as OSFP-800G-DR8, coded for other hosts.
    if (offering_.part.valid() && said_.compatible &&
        std::ranges::count(contradictions(said_, statement_of(offering_.part, catalog_), catalog_), "host coding") > 0)
      offering_.part = {};
    for (const PartId part : declared_) {
      if (std::ranges::count(offering_.replaces, catalog_.parts[part].name) == 0)
        offering_.replaces.push_back(catalog_.parts[part].name);
    }
    if (!offering_.part.valid() && !declared_.empty()) borrow(declared_.front());
    // What is offered in place of a requested switch cannot be checked either.
    const std::string requested = row_.text(Heading::requested);
    if (const PartId asked = glossary_.part_numbered(requested.substr(0, requested.find(": ")));
        asked.valid() && asked != offering_.part &&
        (offering_.part.valid() ? !does_all_of(offering_.part, asked, catalog_) : !offering_.description.empty()))
      query_unchecked(asked);
    if (const std::size_t mark = requested.find(version_mark); mark != std::string::npos)
      check_version(split(requested.substr(mark + version_mark.size()), ',').front());
    check_version(offering_.sku);
    if (row_.text(Heading::maker_part) != offering_.sku) check_version(row_.text(Heading::maker_part));
  }

  /// A switch that blows the other way, or takes the other supply, is not the one that is ordered.
  void check_version(const std::string& code) {
    const PartId id = glossary_.part_numbered(code);
    if (!id.valid()) return;
    const Part& part = catalog_.parts[id];
    const auto has_code = [&](const SwitchVersion& version) {
      return std::ranges::count(version.codes, number_key(code), number_key) > 0;
    };
    const auto quoted = std::ranges::find_if(part.versions, has_code);
    if (quoted != part.versions.end() && &*quoted != part.version_coded(part.order_code))
      offering_.queries.push_back(
          {.reason = fmt::format("{} has another airflow or power supply than the {} that is ordered", code,
                                 part.order_code.empty() ? part.name : part.order_code),
           .other_version_of = id});
  }

  void query_unchecked(PartId part) {
    query(fmt::format("it is offered in place of {}, and nothing shows that it does the same",
                      catalog_.parts[part].name));
  }

  /// The part that the row stands in for lends it all that the row does not state.
  void borrow(PartId lender) {
    const Part& part = catalog_.parts[lender];
    Statement lent = statement_of(lender, catalog_);
    if (!is_media(part.category)) {
      if (lender != makers_part_ && offering_.description != part.description) query_unchecked(lender);
      return check_box(lender);
    }
    // "InfiniBand NDR" on the twin of a module that runs both protocols is advertising.
    if (named_in_text_ && !lent.spec.protocol) said_.spec.protocol.reset();
    std::vector<std::string> differing = contradictions(said_, lent, catalog_);
    // A stand-in may have more reach and be coded for other hosts. One under Replaces may be another length or kind of
    // cable.
    const auto has_own_ends = [](std::optional<Category> kind) {
      return std::ranges::count(assembly_categories, kind) > 0;
    };
    std::erase_if(differing, [&](const std::string& what) {
      return is_one_of(what, {"reach", "host coding"}) ||
             (!named_in_text_ && (what == "length" || (what == "kind" && has_own_ends(said_.spec.category) &&
                                                       has_own_ends(part.category))));
    });
    if (!differing.empty())
      query(fmt::format("it names {}, but differs from it in {}", part.name, listed(differing, "and")));
    if (said_.spec.plugs.empty() && said_.spec.connectors.empty()) offering_.spec_source = part.name;
    for (const PartId other : declared_) {
      for (const std::string& host : specification_of(other, catalog_).hosts) {
        if (std::ranges::count(lent.spec.hosts, host) == 0) lent.spec.hosts.push_back(host);
      }
    }
    if (differing.empty()) complete(said_, lent);
  }

  void check_against_number() {
    const Part& part = catalog_.parts[offering_.part];
    // Our own description of it needs no reading.
    if (offering_.description == part.description && offering_.remarks.empty() &&
        std::ranges::all_of(said_.unknown, [&](const Term& term) {
          return part.description.find(term.written) != std::string::npos;
        })) {
      said_ = {};
      return;
    }
    const std::vector<Term> maker = glossary_.terms_in(row_.text(Heading::maker));
    if (!maker.empty() && part.maker != generic_maker && std::ranges::none_of(maker, [&](const Term& term) {
          return (term.sense != nullptr && term.sense->maker == part.maker) || same_name(term.written, part.maker);
        }))
      query(
          fmt::format("its maker is '{}', and {} is a number of {}", row_.text(Heading::maker), part.name, part.maker));
    if (!is_media(part.category)) return check_box(offering_.part);
    const std::vector<std::string> differing = contradictions(said_, statement_of(offering_.part, catalog_), catalog_);
    if (!differing.empty())
      query(fmt::format("its description contradicts its part number in {}; {} is {}", listed(differing, "and"),
                        part.name, part.description));
  }

  /// A switch or a system has no specification to go by but its kind, its protocol and the speeds of its ports.
  void check_box(PartId id) {
    const Part& part = catalog_.parts[id];
    const std::string known = letters_of(part.name + part.order_code + part.description);
    std::erase_if(said_.unknown, [&](const Term& term) {
      return !term.means(Meaning::doubt) && !term.means(Meaning::pack) &&
             ((term.number && term.unit.size() < 2) ||
              (term.text.size() > 2 && known.find(term.text) != std::string::npos));
    });
    said_.conflicts.clear();
    const SwitchModel* model = catalog_.switch_of(id);
    if (model == nullptr) return;
    const Speed speed = said_.fastest_port;
    const bool has_speed =
        speed == Speed{} || speed == part.speed || std::ranges::any_of(model->cages, [&](const CageGroup& group) {
          return std::ranges::any_of(group.modes,
                                     [&](const Mode& mode) { return mode.speed == speed || mode.total() == speed; });
        });
    if (!has_speed || said_.spec.category.value_or(part.category) != part.category || said_.cable ||
        said_.spec.protocol.value_or(model->protocol) != model->protocol)
      query(fmt::format("its description contradicts its part number; {} is a {}", part.name, part.description));
  }

  const ItemRow& row_;
  const Glossary& glossary_;
  const Catalog& catalog_;
  std::vector<PartId> declared_;
  PartId makers_part_;
  Statement& said_;
  Offering& offering_;
  bool named_in_text_ = false;  ///< its description names the part that it stands in for
};

}  // namespace

void settle_named_parts(const ItemRow& row, const Glossary& glossary, DeclaredParts declared, Statement& said,
                        Offering& offering) {
  NamedParts(row, glossary, std::move(declared), said, offering).settle();
}

}  // namespace fabricbom::core
