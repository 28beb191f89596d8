# A service.
base: &base !settings
  retries: 3 # per host
  empty:
"quoted key": 'it''s'
steps:
- name: build
  <<: *base
  run: |+ # keeps its breaks
    make # no comment

- - nested
  - a plain scalar
    of two lines
? [complex, key]
: >2-
    folded
  text
url:: "two
  lines\n"
