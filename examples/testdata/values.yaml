image:
  name: server

  tag: v1.9  # what runs in production
