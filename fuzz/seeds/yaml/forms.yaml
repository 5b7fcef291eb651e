%YAML 1.2
---
a: &a {x: 1, y: "two\u00e9", n: 100,000}
b: {<<: [*a], z: !!str 'it''s'}
c:
  - |
    text
  - ? key
    : [1, ~, {"k": "\ud83d\ude00"}]  # note
...
