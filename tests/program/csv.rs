//! Parses CSV output. Columns are accessed by name, so an added species or state breaks no test.

#[derive(Debug, PartialEq)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    header: Vec<String>,
    pub fields: Vec<String>,
}

impl Table {
    pub fn parse(csv: &str) -> Self {
        let split = |line: &str| Vec::from_iter(line.split(',').map(String::from));
        let mut lines = csv.lines();
        let header = split(lines.next().expect("a header"));
        let mut rows = Vec::new();
        for line in lines {
            let fields = split(line);
            assert_eq!(fields.len(), header.len(), "{line}");
            let header = header.clone();
            rows.push(Row { header, fields });
        }
        Self { header, rows }
    }

    pub fn column(&self, name: &str) -> Vec<u64> {
        self.rows.iter().map(|row| row.number(name)).collect()
    }

    pub fn last(&self) -> &Row {
        self.rows.last().expect("a row")
    }

    /// Returns the population columns. State and event columns have one of these as a prefix.
    pub fn species(&self) -> Vec<&str> {
        let mut species: Vec<&str> = Vec::new();
        for name in &self.header[1..] {
            if !species
                .iter()
                .any(|previous| name.starts_with(&format!("{previous}-")))
            {
                species.push(name);
            }
        }
        species
    }
}

impl Row {
    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        let column = self
            .header
            .iter()
            .position(|column_name| column_name == name);
        &self.fields[column.expect(name)]
    }

    #[track_caller]
    pub fn number(&self, name: &str) -> u64 {
        self.text(name).parse().expect(name)
    }

    #[track_caller]
    pub fn numbers<const N: usize>(&self, names: [&str; N]) -> [u64; N] {
        names.map(|name| self.number(name))
    }
}
