from colunas._model.columns import ColumnKind as ColumnKind
