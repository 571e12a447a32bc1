"""Croissant 1.0 metadata, with its responsible-AI fields."""

from typing import Any

from annotation.exchange.releases import prose
from annotation.exchange.releases.cards import describe_column
from annotation.exchange.releases.options import LICENCES

_TERMS = (
    "citeAs column equivalentProperty extract field fileProperty fileObject fileSet format includes isLiveDataset "
    "jsonPath key md5 parentField path recordSet references regex repeated replace samplingRate separator source "
    "subField transform"
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _TERMS.split()},
}
_TYPES = {"whole": "sc:Integer", "real": "sc:Float"}


def croissant(facts: prose.Facts, tables: dict[str, dict[str, str]], checksums: dict[str, str]) -> dict[str, Any]:
    """`tables` gives the columns of each file in data/, by its name."""
    name, address = LICENCES[facts["options"]["licence"]]
    creator = facts["options"]["creator"] or facts["title"]
    return {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": f"{facts['study']}-release-{facts['number']}",
        "description": " ".join(filter(None, [f"{facts['title']}.", facts["description"], prose.summary(facts)])),
        "version": f"{facts['number']}.0.0",
        "datePublished": facts["date"],
        "license": address or name,
        "inLanguage": facts["languages"],
        "creator": {"@type": "sc:Organization", "name": creator},
        "citeAs": f"{creator} ({facts['date'][:4]}). {facts['title']}, release {facts['number']}.",
        "rai:dataCollection": prose.collection(facts),
        "rai:dataCollectionMissingData": prose.MISSING,
        "rai:dataPreprocessingProtocol": prose.splitting(facts),
        "rai:dataAnnotationProtocol": prose.protocol(facts),
        "rai:dataAnnotationPlatform": f"Uthan {facts['uthan']}",
        "rai:dataAnnotationAnalysis": prose.agreement(facts),
        "rai:annotationsPerItem": f"{facts['answers'] / facts['items']:.1f} on average",
        "rai:annotatorDemographics": prose.demographics(facts),
        "rai:dataUseCases": prose.USES,
        "rai:dataBiases": prose.biases(facts),
        "rai:dataLimitations": prose.LIMITATIONS,
        "rai:personalSensitiveInformation": prose.privacy(facts),
        "rai:dataReleaseMaintenancePlan": prose.MAINTENANCE,
        "distribution": [
            {
                "@type": "cr:FileObject",
                "@id": f"{table}.parquet",
                "name": f"{table}.parquet",
                "contentUrl": f"data/{table}.parquet",
                "encodingFormat": "application/x-parquet",
                "sha256": checksums[f"data/{table}.parquet"],
            }
            for table in tables
        ],
        "recordSet": [
            {
                "@type": "cr:RecordSet",
                "@id": table,
                "name": table,
                "field": [_field(table, *each) for each in own.items()],
            }
            for table, own in tables.items()
        ],
    }


def _field(table: str, column: str, kind: str) -> dict[str, Any]:
    return {
        "@type": "cr:Field",
        "@id": f"{table}/{column}",
        "name": column,
        "description": describe_column(column),
        "dataType": _TYPES.get(kind, "sc:Text"),
        "source": {"fileObject": {"@id": f"{table}.parquet"}, "extract": {"column": column}},
    }
