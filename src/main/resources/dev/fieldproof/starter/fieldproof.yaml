# The target when --target names none. "local" starts a real Trino on this machine.
target: local

targets:
  # Replace these with your own, then: fieldproof run --target staging
  # Secrets come from FIELDPROOF_PASSWORD or FIELDPROOF_ACCESS_TOKEN, and the usual AWS_* variables.
  staging:
    url: jdbc:trino://trino.example.com:443
    catalog: iceberg
    warehouse: s3://example-bucket/fieldproof
    s3_region: us-east-1
