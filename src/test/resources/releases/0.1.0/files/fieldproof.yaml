# Named targets for --target. The default is "local", which starts a real Trino on this machine.
targets:
  # The stack that `docker compose -f compose/compose.yaml up --wait` starts. Its keys are in compose/lake.env:
  #   AWS_ACCESS_KEY_ID=fieldproof AWS_SECRET_ACCESS_KEY=fieldproof-secret ./fieldproof run --target compose
  compose:
    url: jdbc:trino://127.0.0.1:8080
    catalog: lake
    s3_endpoint: http://127.0.0.1:9000
    s3_region: us-east-1
    check_timeout: 60s
