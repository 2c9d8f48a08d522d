# For .gitlab-ci.yml. Build the image from promptflow's Dockerfile, and push it to your project's registry.
promptflow:
  image:
    name: $CI_REGISTRY_IMAGE/promptflow:0.1.0
    entrypoint: [""]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - promptflow ci --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --report gitlab=quality.json --report junit=junit.xml
  artifacts:
    when: always
    reports:
      codequality: quality.json
      junit: junit.xml
