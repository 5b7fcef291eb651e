#include <algorithm>
#include <map>
#include <set>
#include "formats/html/bar_chart.hpp"
#include "measures/rack_kinds.hpp"
#include "report/html/plan_views.hpp"

namespace fabricbom::core {

namespace {

/// The plan knows a rack's middle and width, but not its depth.
constexpr Length drawn_depth = millimeters(1'200);

struct Area {
  Length left{std::numeric_limits<Count>::max() / 2};
  Length top = left;
  Length right{-left.raw};
  Length bottom = right;

  void take_in(const Area& other) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
  }
  [[nodiscard]] Area grown(Length by) const { return {left - by, top - by, right + by, bottom + by}; }
  [[nodiscard]] Length width() const { return right - left; }
  [[nodiscard]] Length height() const { return bottom - top; }
  /// By a quarter, counterclockwise.
  [[nodiscard]] Area turned() const { return {top, Length{} - right, bottom, Length{} - left}; }
};

/// A rack, a run of like racks, a hall or a building.
struct Shape {
  Area area;
  std::string color;
  std::string name;
  std::string target;
  bool core = false;
};

struct Drawing {
  std::vector<Shape> rooms;
  std::vector<Shape> racks;
};

/// In pixels, so that lettering has one size at every scale.
class FloorCanvas {
 public:
  explicit FloorCanvas(const Drawing& drawing) : drawing_(drawing) {
    for (const Shape& room : drawing.rooms) whole_.take_in(room.area);
    turned_ = whole_.height() > whole_.width() && whole_.height() > meters(20);
    if (turned_) whole_ = whole_.turned();
    scale_ = std::min(
        {0.06, widest / static_cast<double>(whole_.width().raw), tallest / static_cast<double>(whole_.height().raw)});
  }

  [[nodiscard]] Html html(std::string_view title) const {
    const double width = std::max(pixels(whole_.width()), least_width) + 2 * margin;
    const double height = pixels(whole_.height()) + 3 * margin;
    Html svg(R"(<svg viewBox="0 0 {0:.0f} {1:.0f}" style="--width:{0:.0f}px" role="img" aria-label="{2}">)", width,
             height, title);
    for (const Shape& room : drawing_.rooms) svg += rectangle(room);
    for (const Shape& rack : drawing_.racks) svg += rectangle(rack);

    for (const Shape& rack : drawing_.racks) svg += rack_label(rack);
    svg += room_labels();
    svg += scale_bar(height - margin / 2);
    return Html(
        R"(<figure class="floor" data-figure-targets><figcaption><h3>{}</h3><span class="note">{:.0f} m × {:.0f} m; rows run {}</span>)"
        R"(<span class="zoom"><button type="button" data-zoom="0.5" aria-label="Zoom out">−</button>)"
        R"(<button type="button" data-zoom="2" aria-label="Zoom in">+</button></span></figcaption>)"
        R"(<div class="scroll">{}</svg></div></figure>)",
        title, in_meters(whole_.width()).value(), in_meters(whole_.height()).value(),
        turned_ ? "up the page" : "across the page", svg);
  }

 private:
  static constexpr double widest = 920;
  static constexpr double tallest = 620;
  static constexpr double least_width = 200;
  static constexpr double margin = 20;
  static constexpr double letter_width = 7.5;
  static constexpr double usual_letters = 12;
  static constexpr double smallest_letters = 7;

  struct Box {
    double x, y, width, height;
  };

  [[nodiscard]] double pixels(Length length) const { return static_cast<double>(length.raw) * scale_; }
  [[nodiscard]] Box box_of(const Shape& shape) const {
    const Area area = turned_ ? shape.area.turned() : shape.area;
    return {margin + pixels(area.left - whole_.left), margin + pixels(area.top - whole_.top), pixels(area.width()),
            pixels(area.height())};
  }

  static Html target_of(const Shape& shape) {
    return shape.target.empty() ? Html() : Html(R"( data-target="{}")", shape.target);
  }

  /// A room is chosen by its label, so that a click which misses a rack is not on the whole hall.
  [[nodiscard]] Html rectangle(const Shape& shape) const {
    const Box box = box_of(shape);
    // A sliver between neighbors shows where one rack ends.
    const double gap = std::min(box.width, box.height) / 10;
    const double inset = shape.color == "room" ? 0 : gap;
    return Html(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" class="{}"{}/>)", box.x, box.y,
                box.width - inset, box.height - inset, shape.color, shape.color == "room" ? Html() : target_of(shape));
  }

  /// It fills the rack. report.js names the racks that are too small for that, once they have been zoomed in on.
  [[nodiscard]] Html rack_label(const Shape& rack) const {
    const Box box = box_of(rack);
    const double gap = std::min(box.width, box.height) / 10;
    const double size =
        std::min({usual_letters, 7 * gap,
                  1.4 * std::max(box.width, box.height) / static_cast<double>(display_width(rack.name) + 1)});
    if (rack.name.empty() || size < smallest_letters) return {};
    return Html(R"x(<text class="name" font-size="{:.1f}" transform="translate({:.1f} {:.1f}) rotate({})">{}</text>)x",
                size, box.x + (box.width - gap) / 2, box.y + (box.height - gap) / 2, box.height > box.width ? -90 : 0,
                rack.name);
  }

  /// Above each room, or else below it. One that fits in neither place is shown only when the floor is zoomed in on.
  [[nodiscard]] Html room_labels() const {
    std::vector<Box> taken;
    for (const Shape& room : drawing_.rooms) taken.push_back(box_of(room));
    Html labels;
    for (const Shape& room : drawing_.rooms) {
      const Box box = box_of(room);
      Box label{box.x, box.y - 15, letter_width * static_cast<double>(display_width(room.name)), 14};
      const auto overlaps = [&](const Box& other) {
        return label.x < other.x + other.width && other.x < label.x + label.width && label.y < other.y + other.height &&
               other.y < label.y + label.height;
      };
      const bool is_below = std::ranges::any_of(taken, overlaps);
      if (is_below) label.y = box.y + box.height + 1;
      const bool is_crowded = std::ranges::any_of(taken, overlaps) ||
                              label.x + label.width > std::max(pixels(whole_.width()), least_width) + 2 * margin;
      if (!is_crowded) taken.push_back(label);
      labels.add(R"(<text class="label{}" x="{:.1f}" y="{:.1f}" dy="{}em"{}>{}</text>)", is_crowded ? " crowded" : "",
                 box.x, is_below ? box.y + box.height : box.y, is_below ? 1 : -0.3, target_of(room), room.name);
    }
    return labels;
  }

  [[nodiscard]] Html scale_bar(double y) const {
    constexpr std::array steps{1, 2, 5};
    Length length = meters(1);
    for (Count step = 1, power = 1; pixels(length) < 50; power *= ++step % 3 == 0 ? 10 : 1)
      length = meters(power * steps.at(step % 3));
    return Html(
        R"(<path class="scale" d="M{0} {1:.1f}v4h{2:.1f}v-4"/><text class="label" x="{3:.1f}" y="{4:.1f}">{5}</text>)",
        margin, y - 4, pixels(length), margin + pixels(length) + 6, y + 2, to_text(length));
  }

  const Drawing& drawing_;
  Area whole_;
  bool turned_ = false;
  double scale_ = 0;
};

/// Joins neighbors in a row that hold the same kind of thing.
std::vector<Shape> runs_of(const std::vector<Shape>& racks) {
  std::vector<Shape> runs;
  for (const Shape& rack : racks) {
    Shape* last = runs.empty() ? nullptr : &runs.back();
    if (last != nullptr && last->color == rack.color && last->area.top == rack.area.top &&
        (distance(last->area.right, rack.area.left) < millimeters(50) ||
         distance(last->area.left, rack.area.right) < millimeters(50))) {
      last->area.take_in(rack.area);
    } else {
      runs.push_back({rack.area, rack.color});
    }
  }
  return runs;
}

std::vector<Drawing> buildings_drawn(const Plan& plan) {
  const IdVector<RackId, std::optional<NetworkKind>> networks = main_networks(plan);
  const Length half_depth = std::min(drawn_depth, plan.scenario.floor.row_pitch) / 2;
  std::vector<Drawing> buildings(plan.site.buildings.size());
  std::map<std::tuple<Count, bool, Count>, Area> rooms;
  for (const RackId id : plan.racks.ids()) {
    const Rack& rack = plan.racks[id];
    const Position& at = plan.floor.positions[id];
    const Area area{at.x - rack.width / 2, at.y - half_depth, at.x + rack.width / 2, at.y + half_depth};
    buildings[at.building].racks.push_back({area, color_of(networks[id]), rack.name, "rack:" + rack.name});
    rooms[{at.building, rack.core, at.hall}].take_in(area.grown(millimeters(500)));
  }
  for (const auto& [key, area] : rooms) {
    const auto [building, core, hall] = key;
    const std::string& name = plan.site.room(hall).name;
    const bool is_hall = plan.site.is_hall(hall);
    buildings[building].rooms.push_back({area, "room", core && is_hall ? "core, part of " + name : name,
                                         (is_hall ? "hall:" : "core-room:") + name, core});
  }
  return buildings;
}

Count racks_drawn(const std::vector<Drawing>& buildings) {
  Count racks = 0;
  for (const Drawing& building : buildings) racks += count_of(building.racks);
  return racks;
}

Drawing campus_drawn(const std::vector<Drawing>& buildings, const Site& site) {
  Drawing campus;
  for (std::size_t index = 0; index < buildings.size(); ++index) {
    Shape outline{{}, "room", site.buildings[index].name};
    for (const Shape& room : buildings[index].rooms) {
      outline.area.take_in(room.area);
      campus.racks.push_back({room.area, room.core ? "compute" : "systems", "", room.target});
    }
    campus.rooms.push_back(std::move(outline));
  }
  return campus;
}

}  // namespace

Html floor_html(const Plan& plan, Count most_racks) {
  std::vector<Drawing> buildings = buildings_drawn(plan);
  std::set<std::string> colors;
  for (const Drawing& building : buildings) {
    for (const Shape& rack : building.racks) colors.insert(rack.color);
  }
  std::vector<Series> legend{{"Systems", color_of({})}};
  for (const NetworkKind network : all_networks) {
    if (colors.contains(color_of(network)))
      legend.push_back({fmt::format("Mostly {} switches", name_of(network)), color_of(network)});
  }

  std::string note =
      fmt::format("To scale. Racks are drawn {} deep, and a room is the outline of its racks.", to_text(drawn_depth));
  if (racks_drawn(buildings) > most_racks) {
    for (Drawing& building : buildings) building.racks = runs_of(building.racks);
    const bool fits = racks_drawn(buildings) <= most_racks;
    for (Drawing& building : buildings) building.racks.resize(fits ? building.racks.size() : 0);
    note += fits ? " Like neighbors are drawn as one; racks.csv has each rack."
                 : " There are too many racks to draw; racks.csv has each.";
  }
  Html html(R"(<p class="note">{}</p>{})", note, legend_html(legend));
  if (buildings.size() > 1) html += FloorCanvas(campus_drawn(buildings, plan.site)).html("The campus");
  for (std::size_t index = 0; index < buildings.size(); ++index)
    html += FloorCanvas(buildings[index]).html(buildings.size() > 1 ? plan.site.buildings[index].name : "The floor");
  return html;
}

}  // namespace fabricbom::core
