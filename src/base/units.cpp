#include "base/units.hpp"

namespace fabricbom::core {

std::string grouped(Count value) {
  std::string text = std::to_string(value);
  const std::size_t sign = value < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > sign + 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string decimal_text(Count scaled, int digits) {
  std::string text = std::to_string(scaled);
  const auto places = static_cast<std::size_t>(digits);
  if (text.size() <= places) text.insert(0, places + 1 - text.size(), '0');
  text.insert(text.size() - places, 1, '.');
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string to_text(Speed speed) {
  return speed >= gbps(1000) ? decimal_text(speed.raw, 6) + "T" : decimal_text(speed.raw, 3) + "G";
}

std::string to_text(Length length) {
  const bool in_kilometers = length >= meters(1'000) && meters(100).divides(length);
  return in_kilometers ? decimal_text(length.raw, 6) + " km" : decimal_text(length.raw, 3) + " m";
}

std::string to_text(Power power) {
  if (power >= watts(10'000'000)) return decimal_text(power.raw, 9) + " MW";
  return power >= watts(10'000) ? decimal_text(power.raw, 6) + " kW" : decimal_text(power.raw, 3) + " W";
}

std::string to_text(Share share) { return decimal_text(share.raw, 4) + "%"; }

std::string to_text(Mass mass) { return decimal_text(mass.raw, 3) + " kg"; }

std::string to_text(Time time) { return decimal_text(time.raw, 3) + " ns"; }

std::string to_text(Duration time) {
  for (const auto& [unit, name] :
       {std::pair(hours(24), " d"), std::pair(hours(1), " h"), std::pair(seconds(60), " min")}) {
    if (time >= unit && unit.divides(time)) return std::to_string(time / unit) + name;
  }
  return decimal_text(time.raw, 3) + " s";
}

std::string to_text(Loss loss) { return decimal_text(loss.raw, 3) + " dB"; }

std::string to_text(Ratio ratio) { return std::to_string(ratio.down) + ":" + std::to_string(ratio.up); }

}  // namespace fabricbom::core
