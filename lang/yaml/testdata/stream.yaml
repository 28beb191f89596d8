%YAML 1.2
%TAG !e! tag:example.com,2000:
--- !e!thing text
...
bare
---
--- |
top
