"""Reading creatures out of documents and spreadsheets."""
