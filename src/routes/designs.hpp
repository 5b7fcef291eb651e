// Plans what a page sends, and keeps the last plans for the questions that follow.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <vector>
#include "formats/files/output_file.hpp"
#include "formats/files/text_file.hpp"
#include "input/open_scenario.hpp"
#include "report/report.hpp"

namespace fabricbom::core {

/// All that a plan depends on, besides the catalog that `serve` was started with.
struct Submission {
  Source scenario;
  std::vector<FileBytes> price_lists;
  std::vector<FileBytes> attachments;  ///< that the scenario may name; a zip file stands for the folder in it
  std::vector<FileBytes> catalogs;
  std::vector<std::string> accepted;  ///< of the price lists, as for `--accept`
};

/// A scenario with its attachments on disk, where the readers look for them.
struct OpenSubmission {
  std::unique_ptr<Staging> attachments;
  OpenScenario scenario;
};

/// Several threads may use it at once.
class Designs {
 public:
  /// `stored` is the design of a plan's folder. It is used as it stands while a page sends `first` unchanged.
  Designs(std::vector<Source> catalog_files, Submission first, std::optional<Request> stored = {});

  /// What a page starts with.
  [[nodiscard]] const Submission& first() const { return first_; }
  [[nodiscard]] Library library_for(const Submission& design) const;
  [[nodiscard]] OpenSubmission open(const Submission& design) const;
  [[nodiscard]] Request request_for(const Submission& design) const;
  std::shared_ptr<const Report> report_for(const Submission& design, const Progress& progress);

 private:
  struct Kept {
    Submission design;
    std::shared_ptr<const Report> report;
  };

  /// With the totals that a plan.json has stored.
  [[nodiscard]] std::pair<Request, std::optional<Node>> read(const Submission& design) const;
  [[nodiscard]] std::vector<Source> catalog_files_of(const Submission& design) const;

  std::vector<Source> catalog_files_;
  Submission first_;
  std::optional<Request> stored_;
  std::mutex mutex_;
  std::list<Kept> kept_;  ///< the last used first
};

/// Text that may name an attachment by its path, as it is shown to the user.
std::string with_attachment_names(std::string text);

}  // namespace fabricbom::core
