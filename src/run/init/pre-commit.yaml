repos:
  - repo: local
    hooks:
      - id: promptflow
        name: promptflow
        entry: promptflow check --discover
        args: ["--"]
        language: system
        require_serial: true
