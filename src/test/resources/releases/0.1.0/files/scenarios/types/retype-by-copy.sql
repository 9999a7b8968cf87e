-- Iceberg cannot turn an int into a string, so the values move to a new column, which then takes the name.
ALTER TABLE addresses ADD COLUMN postcode_text varchar;
UPDATE addresses SET postcode_text = lpad(CAST(postcode AS varchar), 5, '0');
ALTER TABLE addresses DROP COLUMN postcode;
ALTER TABLE addresses RENAME COLUMN postcode_text TO postcode;
