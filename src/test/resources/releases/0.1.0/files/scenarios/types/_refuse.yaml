description: Tries to give a column of the table "kinds" another type, and expects it to keep the one it has.
steps:
  - name: ${column} cannot become ${to}
    sql: ALTER TABLE kinds ALTER COLUMN ${column} SET DATA TYPE ${to}
    expect:
      error: {message: Cannot change column type}
      schema:
        ${column}: {type: "${stays}"}
